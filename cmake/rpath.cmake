# Makes `path` the whole search path of a target that is installed in `folder`. Other arguments go to install().
# INSTALL_RPATH would keep the path that a conda compiler adds by itself. It also pads the built file's path with
# colons, after an even number of which CMake finds none of the libraries that it is to copy.
function(topoprint_install_rpath target folder path)
  target_link_options(${target} PRIVATE LINKER:-rpath,${path}) # Makes room in the file.
  install(CODE "file(RPATH_SET FILE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${folder}/$<TARGET_FILE_NAME:${target}>\"
                     NEW_RPATH \"${path}\")" ${ARGN})
endfunction()
