set(suite_headers <core/analysis/route.h> <tests/documents/refusal.h>)

fellwalk_add_suite(logs fellwalk_test_files)
fellwalk_add_suite(mission_export fellwalk_test_files)
fellwalk_add_suite(missions fellwalk_test_files)
fellwalk_add_suite(opening fellwalk_io fellwalk_test_support)
fellwalk_add_suite(routes fellwalk_io fellwalk_test_support)
fellwalk_add_suite(scenes fellwalk_io)
fellwalk_add_suite(layers fellwalk_io fellwalk_test_support)
