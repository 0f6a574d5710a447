set(suites_use_brute_force ON)

fellwalk_add_suite(detail fellwalk_core)
fellwalk_add_suite(shading fellwalk_core)
fellwalk_add_suite(occlusion fellwalk_core)
