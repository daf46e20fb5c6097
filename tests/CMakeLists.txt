find_package(GTest REQUIRED)
include(GoogleTest)

add_library(tickwork_test_support INTERFACE)
target_include_directories(tickwork_test_support INTERFACE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(tickwork_test_support INTERFACE GTest::gtest_main fmt::fmt)

# One program per module: tickwork_tests(world SOURCES ... LINK ... [REPETITIVE ...])
# The tests that match a GoogleTest pattern after REPETITIVE get the label `repetitive`; see CONTRIBUTING.md.
function(tickwork_tests module)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK;REPETITIVE")
    add_executable(${module}_tests ${arg_SOURCES})
    target_link_libraries(${module}_tests PRIVATE tickwork_test_support ${arg_LINK})
    tickwork_own_code(${module}_tests)
    set(discovery ${module}_tests TEST_PREFIX ${module}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
    if(arg_REPETITIVE)
        list(JOIN arg_REPETITIVE : patterns)
        gtest_discover_tests(${discovery} TEST_FILTER "-${patterns}")
        gtest_discover_tests(${discovery} TEST_FILTER "${patterns}" PROPERTIES LABELS repetitive)
    else()
        gtest_discover_tests(${discovery})
    endif()
endfunction()

# Builds `program` before `test`, which finds its path in the macro TICKWORK_<name>, the checkout in
# TICKWORK_SOURCE_DIR, and a macro for each module that is on.
function(tickwork_test_runs test name program)
    add_dependencies(${test} ${program})
    target_compile_definitions(${test} PRIVATE TICKWORK_${name}="$<TARGET_FILE:${program}>"
        TICKWORK_SOURCE_DIR="${PROJECT_SOURCE_DIR}" $<TARGET_PROPERTY:tickwork_standard,INTERFACE_COMPILE_DEFINITIONS>)
endfunction()

# An emulator is slow, so it runs only the tests that compare results.
if(CMAKE_CROSSCOMPILING)
    set(emulated_command ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/tickwork-emulated)
    list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
    file(GENERATE OUTPUT ${emulated_command}
        CONTENT "#!/bin/sh\nexec '${emulator}' '$<TARGET_FILE:tickwork_command>' \"$@\"\n"
        FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    add_subdirectory(determinism)
    add_subdirectory(cases)
    return()
endif()

include(${PROJECT_SOURCE_DIR}/cmake/AngelScript.cmake)
get_property(modules GLOBAL PROPERTY TICKWORK_MODULES)
list(TRANSFORM modules REPLACE "^tickwork_" "")
list(REMOVE_ITEM modules standard)  # The cases test it.
foreach(module IN LISTS modules)
    add_subdirectory(${module})
endforeach()
add_subdirectory(determinism)
add_subdirectory(cases)
add_subdirectory(hosting)
add_subdirectory(package)
if(TICKWORK_PYTHON)
    add_subdirectory(python)
endif()
