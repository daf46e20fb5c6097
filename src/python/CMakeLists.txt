# The package is put together in build/python, which can go on PYTHONPATH.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module GLOBAL)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
    OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind 2.12 CONFIG REQUIRED)

set(package ${PROJECT_BINARY_DIR}/python/tickwork)
nanobind_add_module(tickwork_python NB_DOMAIN tickwork NB_SUPPRESS_WARNINGS
    arrays.cpp entity_class.cpp errors.cpp interpreter.cpp module.cpp project_class.cpp shared_world.cpp stepping.cpp
    values.cpp world_class.cpp ../base/platform/wrapped_stderr.cpp)
set_target_properties(tickwork_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
target_include_directories(tickwork_python PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(tickwork_python PRIVATE tickwork::standard fmt::fmt)
target_compile_definitions(tickwork_python PRIVATE TICKWORK_VERSION="${PROJECT_VERSION}")
# It exports nothing of its static libraries, and asks for no window system or sound library, since it calls none.
target_link_options(tickwork_python PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed LINKER:--wrap=stderr)
tickwork_own_code(tickwork_python)
set_target_properties(nanobind-static PROPERTIES EXPORT_COMPILE_COMMANDS OFF)  # clang-tidy is for our own code.

foreach(file IN ITEMS __init__.py _core.pyi gym.py py.typed)
    configure_file(tickwork/${file} ${package}/${file} COPYONLY)
endforeach()

add_custom_target(tickwork_stubs
    COMMAND ${Python_EXECUTABLE} -m nanobind.stubgen -q -i ${package}/.. -m tickwork._core
        -p ${CMAKE_CURRENT_SOURCE_DIR}/stubs.pattern -o ${CMAKE_CURRENT_SOURCE_DIR}/tickwork/_core.pyi
    DEPENDS tickwork_python VERBATIM)

add_custom_target(tickwork_wheel
    COMMAND ${Python_EXECUTABLE} ${PROJECT_SOURCE_DIR}/cmake/make_wheel.py ${package} ${PROJECT_BINARY_DIR}/package
        ${TICKWORK_PACKAGES_COMPILED_IN}
    DEPENDS tickwork_python VERBATIM)
