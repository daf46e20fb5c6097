set(TICKWORK_MODEL @TICKWORK_MODEL@)
include("${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/tickwork-targets.cmake")
