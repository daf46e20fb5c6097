# `cpack` writes a relocatable archive and a Debian package of what `cmake --install` gives.

# The licences of the libraries whose code is compiled in, where Debian has them. THIRD-PARTY.md lists all.
foreach(package IN LISTS TICKWORK_PACKAGES_COMPILED_IN)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/third-party
        RENAME ${package}.txt OPTIONAL)
endforeach()

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/package")
set(CPACK_PACKAGE_FILE_NAME tickwork-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Tickwork project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What a program that links the libraries needs: those in Dependencies.cmake.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, pkg-config, libassimp-dev, libdraco-dev, libenet-dev, libepoxy-dev, \
libfmt-dev, libfyaml-dev, libglm-dev, libimgui-dev, libopenal-dev, librecast-dev, libsdl2-dev, libsleef-dev, \
libasmjit-dev, libcpp-httplib-dev, libsndfile1-dev, libsodium-dev, libstb-dev, libtbb-dev, libtinygltf-dev, \
libxxhash-dev, libzstd-dev")
include(CPack)
