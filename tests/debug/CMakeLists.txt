# These drive `tickwork debug` with Microsoft's own client, which `./dev test` installs with `npm ci`.
find_program(TICKWORK_NODE NAMES node nodejs)
if(NOT TICKWORK_NODE OR NOT EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/node_modules")
    message(WARNING "The debugger's tests are left out. They need Node.js, and `npm ci` in tests/debug.")
    return()
endif()

foreach(name IN ITEMS backwards breakpoints launching manual protocol stepping tasks values)
    add_test(NAME debug.${name} COMMAND ${TICKWORK_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/${name}.test.js)
    set_tests_properties(debug.${name} PROPERTIES
        ENVIRONMENT "TICKWORK=$<TARGET_FILE:tickwork_command>;TICKWORK_PHYSICS=$<BOOL:${TICKWORK_PHYSICS}>")
endforeach()
