tickwork_module(view
    SOURCES bounds.cpp camera.cpp controls.cpp draw.cpp interpolation.cpp view.cpp visibility.cpp
    PUBLIC tickwork::world
    PRIVATE tickwork::content)

if(TICKWORK_MODEL)
    target_link_libraries(tickwork_view PRIVATE tickwork::model)
    target_compile_definitions(tickwork_view PRIVATE TICKWORK_MODEL)
endif()
