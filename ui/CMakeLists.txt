add_library(fellwalk_ui STATIC)
fellwalk_add_folders(fellwalk_ui cold . controls dialogs docks document export layers map menus tools views widgets)
fellwalk_add_folders(fellwalk_ui cold ../app)

# AUTOMOC would have moc parse all that each header includes, and would compile its output apart from the rest.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h)
qt_wrap_cpp(meta_objects ${headers} OPTIONS --no-notes)
set_source_files_properties(${meta_objects} PROPERTIES UNITY_GROUP cold)
target_sources(fellwalk_ui PRIVATE ${meta_objects})

qt_add_resources(
  fellwalk_ui window
  PREFIX /
  BASE ${PROJECT_SOURCE_DIR}/resources
  FILES ${PROJECT_SOURCE_DIR}/resources/icons/fellwalk.png ${PROJECT_SOURCE_DIR}/resources/styles/window.qss)
target_compile_definitions(fellwalk_ui PRIVATE FELLWALK_VERSION="${PROJECT_VERSION}")
target_link_libraries(fellwalk_ui PUBLIC fellwalk_io fellwalk_render Qt6::OpenGLWidgets Qt6::Widgets)
fellwalk_strict_warnings(fellwalk_ui)
if(FELLWALK_INCREMENTAL)
  fellwalk_precompile(
    fellwalk_ui <QApplication> <QBoxLayout> <QComboBox> <QLabel> <QLineEdit> <QMenu> <QMouseEvent> <QPainter> <QTimer>
    <QToolButton> <QUndoStack> <core/io/open/open_scene.h> <thread>)
endif()
