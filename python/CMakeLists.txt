find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

set(TOPOPRINT_PYTHON_DIR ${PROJECT_BINARY_DIR}/package CACHE PATH "Where the build leaves the Python package")
set(package ${TOPOPRINT_PYTHON_DIR}/topoprint)

file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
nanobind_add_module(topoprint_python NB_STATIC NB_SUPPRESS_WARNINGS ${sources})
target_link_libraries(topoprint_python PRIVATE topoprint_study)
target_compile_definitions(topoprint_python PRIVATE TOPOPRINT_VERSION="${PROJECT_VERSION}")
set_target_properties(topoprint_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})

file(GLOB modules CONFIGURE_DEPENDS topoprint/*.py topoprint/py.typed)
file(MAKE_DIRECTORY ${package})
file(GLOB copies ${package}/*.py)
file(REMOVE ${package}/py.typed ${copies})  # One of them may have no source any more.
foreach(module ${modules})
  configure_file(${module} ${package}/ COPYONLY)
endforeach()
nanobind_add_stub(topoprint_python_stub MODULE _core OUTPUT ${package}/_core.pyi PYTHON_PATH ${package}
                  DEPENDS topoprint_python)

# A wheel carries the shared libraries that the system does not provide, as the tool's archive does.
install(TARGETS topoprint_python RUNTIME_DEPENDENCY_SET python_libraries LIBRARY DESTINATION topoprint
        COMPONENT python EXCLUDE_FROM_ALL)
install(RUNTIME_DEPENDENCY_SET python_libraries DESTINATION topoprint/libraries COMPONENT python EXCLUDE_FROM_ALL
        PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so" POST_EXCLUDE_REGEXES "^/(usr/)?lib")
install(FILES ${package}/_core.pyi DESTINATION topoprint COMPONENT python EXCLUDE_FROM_ALL)
topoprint_install_rpath(topoprint_python topoprint $ORIGIN/libraries COMPONENT python EXCLUDE_FROM_ALL)
