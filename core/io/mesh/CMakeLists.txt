target_sources(
  fellwalk_io
  PRIVATE assimp.cpp
          child_process.cpp
          colours.cpp
          materials.cpp
          mesh_data.cpp
          obj.cpp
          ply.cpp
          ply_header.cpp
          ply_records.cpp
          polygons.cpp
          readers.cpp
          stl.cpp)

add_subdirectory(importer)
