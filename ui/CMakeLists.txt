add_library(
  fellwalk_ui STATIC
  controls/controls_sheet.cpp
  controls/key_bindings.cpp
  controls/pacer.cpp
  controls/steering.cpp
  docks/import_dialog.cpp
  docks/properties_dock.cpp
  docks/setting_editor.cpp
  docks/settings_form.cpp
  docks/sun_editor.cpp
  document/background_job.cpp
  document/document.cpp
  document/opener.cpp
  document/preferences.cpp
  document/trace_file.cpp
  launch.cpp
  main_window.cpp
  map/ground_paint.cpp
  map/map_canvas.cpp
  map/map_layers.cpp
  map/motion_layers.cpp
  map/relief.cpp
  map/relief_cache.cpp
  menus/actions.cpp
  menus/file_menu.cpp
  menus/view_menus.cpp
  status_line.cpp
  tools/flight_panel.cpp
  tools/measure_page.cpp
  tools/pasted_place.cpp
  tools/places_page.cpp
  tools/profile_chart.cpp
  tools/route_editor.cpp
  tools/route_page.cpp
  tools/route_travel.cpp
  tools/tool_page.cpp
  tools/tools_dock.cpp
  tools/viewshed_page.cpp
  views/commentary.cpp
  views/hindrance.cpp
  views/legend_card.cpp
  views/perspective_view.cpp
  views/stage.cpp
  views/top_down_view.cpp
  views/view_layout.cpp
  widgets/calm_controls.cpp
  widgets/figure_row.cpp
  widgets/file_dialogs.cpp
  widgets/folding_section.cpp
  widgets/icons.cpp
  widgets/plate.cpp
  widgets/theme.cpp
  widgets/words.cpp
  views/pointer.h)
# Qt 6.4's moc cannot parse libstdc++'s <concepts>, so it is told that it has already.
set_target_properties(fellwalk_ui PROPERTIES AUTOMOC ON AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)
qt_add_resources(
  fellwalk_ui window
  PREFIX /
  BASE ${PROJECT_SOURCE_DIR}/resources
  FILES ${PROJECT_SOURCE_DIR}/resources/icons/fellwalk.png ${PROJECT_SOURCE_DIR}/resources/styles/window.qss)
set_source_files_properties(launch.cpp PROPERTIES COMPILE_DEFINITIONS FELLWALK_VERSION="${PROJECT_VERSION}")
target_link_libraries(fellwalk_ui PUBLIC fellwalk_documents fellwalk_io fellwalk_render Qt6::OpenGLWidgets Qt6::Widgets)
fellwalk_strict_warnings(fellwalk_ui)
fellwalk_precompile(fellwalk_ui <QApplication> <QBoxLayout> <QLabel> <QMenu> <QMouseEvent> <QPainter>)
