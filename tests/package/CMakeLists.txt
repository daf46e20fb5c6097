add_test(NAME package.module_boundaries
    COMMAND ${CMAKE_COMMAND} -D ROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/boundaries.cmake)

# These build programs of their own, which is worth doing for one kind of build only.
if(NOT CMAKE_BUILD_TYPE STREQUAL Release)
    return()
endif()

function(tickwork_package_test name)
    add_test(NAME package.${name}
        COMMAND ${CMAKE_COMMAND} -D ROOT=${PROJECT_SOURCE_DIR} -D BUILD=${PROJECT_BINARY_DIR}
            -D WORK=${CMAKE_CURRENT_BINARY_DIR}/${name} -D CMAKE_CPACK_COMMAND=${CMAKE_CPACK_COMMAND}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake)
    set_tests_properties(package.${name} PROPERTIES TIMEOUT 1200 COST 100 ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
endfunction()

tickwork_package_test(fetch)
if(TICKWORK_INSTALL)
    tickwork_package_test(archive)
endif()

add_test(NAME package.add_subdirectory
    COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/subdirectory subdirectory
        --build-target objects --build-generator ${CMAKE_GENERATOR}
        --build-options --fresh "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}")
