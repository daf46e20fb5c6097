tickwork_tests(model SOURCES animation_test.cpp files_test.cpp gltf_test.cpp sources_test.cpp
    LINK tickwork::model tickwork::script tickwork::state nlohmann_json::nlohmann_json)
target_compile_definitions(model_tests PRIVATE TICKWORK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
