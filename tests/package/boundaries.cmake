# cmake -D ROOT=<source folder> -P boundaries.cmake
# A module includes only the modules listed before it in src/CMakeLists.txt, and a public header only other public
# headers, glm and the standard library.
cmake_minimum_required(VERSION 3.25)

file(STRINGS "${ROOT}/src/CMakeLists.txt" modules REGEX "^ *add_subdirectory")
list(TRANSFORM modules REPLACE "^ *add_subdirectory\\(([a-z_]+)\\).*" "\\1")

file(GLOB_RECURSE files RELATIVE "${ROOT}" "${ROOT}/include/*.h" "${ROOT}/src/*.h" "${ROOT}/src/*.cpp")
foreach(file IN LISTS files)
    set(allowed ${modules})
    if(file MATCHES "^(src|include/tickwork)/([a-z_]+)/")
        list(FIND modules ${CMAKE_MATCH_2} rank)
        math(EXPR count "${rank} + 1")
        list(SUBLIST modules 0 ${count} allowed)
    endif()
    file(STRINGS "${ROOT}/${file}" includes REGEX "^ *# *include")
    foreach(line IN LISTS includes)
        if(file MATCHES "^include/" AND NOT line MATCHES "\"tickwork/|<glm/|<[a-z_]+>")
            message(SEND_ERROR "${file} is public, so it may not have ${line}")
        elseif(line MATCHES "\"|<tickwork/")
            string(REGEX REPLACE "^[^\"<]*.(tickwork/)?([^/]*).*" "\\2" module "${line}")
            if(NOT module IN_LIST allowed)
                message(SEND_ERROR "${file} may include only the modules ${allowed}, so not ${line}")
            endif()
        endif()
    endforeach()
endforeach()
