tickwork_module(view
    SOURCES bounds.cpp camera.cpp controls.cpp draw.cpp interpolation.cpp local_view.cpp menu.cpp rebinding.cpp ui.cpp
        ui_actions.cpp utf8.cpp view.cpp visibility.cpp widget_looks.cpp window_settings.cpp
    PUBLIC tickwork::world
    PRIVATE tickwork::content tickwork::script tickwork::state)

if(TICKWORK_MODEL)
    target_link_libraries(tickwork_view PRIVATE tickwork::model)
    target_compile_definitions(tickwork_view PRIVATE TICKWORK_MODEL)
endif()

if(TICKWORK_VIEW)
    set(back_ends asset_folder.cpp draw_list.cpp font.cpp gl.cpp glyph_atlas.cpp hud.cpp images.cpp input_mapper.cpp
        meshes.cpp music_stream.cpp player.cpp point_lights.cpp renderer.cpp shadows.cpp sound_files.cpp
        sound_library.cpp speakers.cpp text_layout.cpp theme.cpp voice.cpp window.cpp)
    target_sources(tickwork_view PRIVATE ${back_ends})
    # PkgConfig::tickwork_window has SDL2, Dear ImGui, epoxy and stb, for whatever includes the back ends' headers.
    target_link_libraries(tickwork_view PRIVATE tickwork::audio PkgConfig::tickwork_window PkgConfig::tickwork_sound)
    target_compile_definitions(tickwork_view PUBLIC TICKWORK_VIEW)

    find_path(TICKWORK_FONT_FOLDER Inter-Regular.otf PATHS /usr/share/fonts /usr/local/share/fonts
        PATH_SUFFIXES opentype/inter inter rsms-inter-fonts DOC "Holds Inter-Regular.otf and Inter-SemiBold.otf")
    target_compile_definitions(tickwork_view PRIVATE TICKWORK_FONT_FOLDER="${TICKWORK_FONT_FOLDER}")

    # Two object files, so that a program which opens no window links no code for one.
    get_target_property(sources tickwork_view SOURCES)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP game)
    set_source_files_properties(${back_ends} PROPERTIES UNITY_GROUP back_ends)
    set_target_properties(tickwork_view PROPERTIES UNITY_BUILD_MODE GROUP)
endif()
