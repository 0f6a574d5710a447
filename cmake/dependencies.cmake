# What the three libraries link. It is installed with them, so a program that uses them finds the same.

find_package(Threads REQUIRED)
find_package(glm REQUIRED)
find_package(TBB REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(GDAL REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui OpenGL)

# On Debian, OpenEXR's own CMake package needs Imath's Python bindings.
find_package(PkgConfig REQUIRED)
pkg_check_modules(OpenEXR REQUIRED IMPORTED_TARGET GLOBAL OpenEXR>=3)
pkg_check_modules(IoLibraries REQUIRED IMPORTED_TARGET GLOBAL geos>=3.10 icu-i18n icu-uc libjpeg libpng minizip qhull_r sqlite3 zlib)
