add_test(NAME package.module_boundaries
    COMMAND ${CMAKE_COMMAND} -D ROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/boundaries.cmake)

set(like_this_build
    --build-generator ${CMAKE_GENERATOR}
    --build-options --fresh "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}" "-DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS}"
        "-DCMAKE_EXE_LINKER_FLAGS=${CMAKE_EXE_LINKER_FLAGS}")

add_test(NAME package.add_subdirectory
    COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/subdirectory subdirectory
        --build-target objects ${like_this_build})

if(TICKWORK_INSTALL)
    set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
    add_test(NAME package.install COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
    add_test(NAME package.find_package
        COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${PROJECT_SOURCE_DIR}/examples/embed installed
            ${like_this_build} "-DCMAKE_PREFIX_PATH=${prefix}$<SEMICOLON>${PROJECT_SOURCE_DIR}/.deps"
            --test-command embed ${PROJECT_SOURCE_DIR}/examples/embed/game)
    set_tests_properties(package.install PROPERTIES FIXTURES_SETUP installed)
    set_tests_properties(package.find_package PROPERTIES FIXTURES_REQUIRED installed)
endif()
