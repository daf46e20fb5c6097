tickwork_module(editor
    SOURCES anchors.cpp call_log.cpp commands.cpp description.cpp document.cpp editor.cpp files.cpp hooks.cpp layout.cpp
        library.cpp preview.cpp open_file.cpp paths.cpp placement.cpp renaming.cpp rewrite.cpp selection.cpp source.cpp
        steps.cpp timeline.cpp variables.cpp writing.cpp yaml.cpp
    PUBLIC tickwork::world
    PRIVATE tickwork::content tickwork::script tickwork::state tickwork::view)

if(TICKWORK_EDITOR)
    # Object files apart, so that a host which shows the panels in its own ImGui links no code for our window.
    set(panels ui/containers.cpp ui/fields.cpp ui/hierarchy.cpp ui/inspector.cpp ui/outline.cpp ui/panels.cpp ui/subject.cpp
        ui/timeline_panel.cpp ui/variables_panel.cpp ui/widgets.cpp)
    set(window ui/browser.cpp ui/console.cpp ui/dialogs.cpp ui/handles.cpp ui/markers.cpp ui/menus.cpp ui/viewport.cpp
        ui/workbench.cpp)
    get_target_property(model tickwork_editor SOURCES)
    target_sources(tickwork_editor PRIVATE ${panels} ${window})
    foreach(group IN ITEMS model panels window)
        set_source_files_properties(${${group}} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    set_target_properties(tickwork_editor PROPERTIES UNITY_BUILD_MODE GROUP)
    target_link_libraries(tickwork_editor PRIVATE PkgConfig::tickwork_window)
    target_compile_definitions(tickwork_editor PUBLIC TICKWORK_EDITOR)
endif()
