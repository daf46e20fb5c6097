tickwork_module(standard
    SOURCES standard.cpp
    PUBLIC tickwork::content tickwork::editor tickwork::script tickwork::state tickwork::track tickwork::view)

# A program can tell which of these it has by the macro of the option's name.
foreach(module IN ITEMS model physics audio nav ai net)
    string(TOUPPER TICKWORK_${module} switch)
    if(${switch})
        target_link_libraries(tickwork_standard PUBLIC tickwork::${module})
        target_compile_definitions(tickwork_standard PUBLIC ${switch})
    endif()
endforeach()
