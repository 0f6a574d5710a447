add_library(fellwalk_documents STATIC geojson.cpp gpx.cpp json_file.cpp route_file.cpp scene_file.cpp script_file.cpp)
target_link_libraries(fellwalk_documents PUBLIC fellwalk_io PRIVATE Qt6::Core)
fellwalk_strict_warnings(fellwalk_documents)
fellwalk_precompile(fellwalk_documents <QJsonArray> <QJsonObject>)
