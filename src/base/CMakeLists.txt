tickwork_module(base
    SOURCES drawing.cpp error.cpp file_source.cpp files.cpp hash.cpp math.cpp project_files.cpp random.cpp text.cpp
        time.cpp tween.cpp
        platform/demangle.cpp platform/float_mode.cpp platform/paths.cpp platform/process.cpp platform/signals.cpp
        platform/sockets.cpp platform/streams.cpp platform/write_file.cpp
    PUBLIC glm::glm
    PRIVATE PkgConfig::tickwork_sleef PkgConfig::tickwork_xxhash)

# Public, because in a user's component too a fused multiply-add, or a `char` that is unsigned as it is on ARM64, would
# change results from one machine to the next.
target_compile_options(tickwork_base PUBLIC -ffp-contract=off -fsigned-char)
