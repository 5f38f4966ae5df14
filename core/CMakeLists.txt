file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
file(GLOB_RECURSE study_sources CONFIGURE_DEPENDS src/study/*.cpp)
list(REMOVE_ITEM sources ${study_sources})
if(EMSCRIPTEN)
  list(FILTER sources EXCLUDE REGEX "/src/store/[^/]*$")
endif()

add_library(topoprint STATIC ${sources})
add_library(topoprint::topoprint ALIAS topoprint)
target_compile_features(topoprint PUBLIC cxx_std_20)
target_include_directories(topoprint
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE src)
target_include_directories(topoprint SYSTEM PRIVATE ${TOPOPRINT_PRIVATE_HEADERS})
target_link_libraries(topoprint PRIVATE ${TOPOPRINT_LIBRARIES})

# Benchmarks, training and reports. The fronts and the tests link this, which also opens the private headers to them.
add_library(topoprint_study STATIC EXCLUDE_FROM_ALL ${study_sources})
target_include_directories(topoprint_study PUBLIC src)
target_include_directories(topoprint_study SYSTEM PUBLIC ${TOPOPRINT_PRIVATE_HEADERS})
target_link_libraries(topoprint_study PUBLIC topoprint)

if(EMSCRIPTEN)
  # A page must download this, so code that is not on a hot path is built for size.
  file(GLOB cold_sources CONFIGURE_DEPENDS src/text/*.cpp src/matching/*.cpp src/study/*.cpp src/learn/binary_logistic.cpp)
  list(FILTER cold_sources EXCLUDE REGEX "/(metrics|fusion|template)\\.cpp$")
  foreach(name benchmark cohort figures files published report tables)
    list(APPEND cold_sources src/study/iris/${name}.cpp)
  endforeach()
  foreach(name diagram_reader diagram_text feature_vector figures volume/lower_stars)
    list(APPEND cold_sources src/topology/${name}.cpp)
  endforeach()
  list(APPEND cold_sources src/topology/simplicial/points.cpp)
  file(GLOB small_sources CONFIGURE_DEPENDS src/topology/simplicial/*.cpp)
  set_source_files_properties(${small_sources} PROPERTIES COMPILE_OPTIONS -Os)
  foreach(name decode decode_jpeg decode_npy decode_tiff tiff_file tiff_pages)
    list(APPEND cold_sources src/codecs/${name}.cpp)
  endforeach()
  set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS -Oz)
  # These need their inlining, but gain nothing from unrolled loops.
  foreach(name distance/auction distance/cover distance/distance distance/hungarian distance/points filtration plane/persistence plane/stitch
               ranks region vectorize volume/chains volume/merges volume/persistence)
    set_source_files_properties(src/topology/${name}.cpp PROPERTIES COMPILE_OPTIONS -Os)
  endforeach()
else()
  set_target_properties(topoprint topoprint_study PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_link_libraries(topoprint_study PUBLIC hwy::hwy)
endif()

include(../cmake/embed.cmake)
topoprint_embed(topoprint model models/default.json)
topoprint_embed(topoprint_study paper_folds published/fvc2000_db1_a_folds.csv)
topoprint_embed(topoprint_study paper_results published/fingerprint_results.json)

if(TOPOPRINT_BUILD_CLI AND NOT EMSCRIPTEN)
  add_subdirectory(cli)
endif()
