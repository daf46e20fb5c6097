# FetchContent from a local git repository of the sources, with every optional module off.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

set(sources CMakeLists.txt LICENSE THIRD-PARTY.md cmake examples include src)
list(TRANSFORM sources PREPEND ${ROOT}/)
file(COPY ${sources} DESTINATION ${WORK}/repository)
run(git init -q -b main repository)
run(git -C repository add .)
run(git -C repository -c user.name=Test -c user.email= -c commit.gpgsign=false commit -q -m Sources)

set(off MODEL PHYSICS AUDIO NAV AI NET VIEW EDITOR)
list(TRANSFORM off REPLACE ".+" "-DTICKWORK_\\0=OFF")
try_consumer(${CMAKE_CURRENT_LIST_DIR}/fetch -DREPOSITORY=file://${WORK}/repository ${off})
