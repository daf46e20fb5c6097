tickwork_module(base
    SOURCES drawing.cpp error.cpp files.cpp hash.cpp math.cpp random.cpp text.cpp time.cpp tween.cpp
        write_file.cpp
    PUBLIC glm::glm
    PRIVATE PkgConfig::tickwork_sleef PkgConfig::tickwork_xxhash)

# Public, because a fused multiply-add in a user's component would change results from one machine to the next.
target_compile_options(tickwork_base PUBLIC -ffp-contract=off)
