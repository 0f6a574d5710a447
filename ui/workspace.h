#pragma once

#include "ui/controls/pacer.h"
#include "ui/document/document.h"
#include "ui/document/opener.h"
#include "ui/views/pointer.h"

namespace fellwalk {

/// The parts of a window that are not widgets. It must outlive the window.
struct Workspace {
    Document document;
    Opener opener{document};
    Pacer pacer{document};
    Pointer pointer;
};

}  // namespace fellwalk
