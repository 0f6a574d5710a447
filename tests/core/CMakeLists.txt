set(suite_headers <tests/support/checks.h>)
set(suites_use_brute_force ON)

foreach(suite analysis cloud cost curve delaunay film flight flyer geometry reach roaming route_follower settings
              simulation storeys streaming surface viewshed_edge visibility walker world)
  fellwalk_add_suite(${suite} fellwalk_test_support)
endforeach()
