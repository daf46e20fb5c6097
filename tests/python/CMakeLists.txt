set(names arrays fields gym misuse stubs worlds)
if(TICKWORK_NET)  # With it come all the modules that examples/race needs.
    list(APPEND names manual race wheel)
endif()

foreach(name IN LISTS names)
    add_test(NAME python.${name} COMMAND ${Python_EXECUTABLE} -B -X faulthandler -m unittest test_${name}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(python.${name} PROPERTIES
        ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;TICKWORK=$<TARGET_FILE:tickwork_command>")
endforeach()
