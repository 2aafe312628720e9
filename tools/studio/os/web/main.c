#include "runtime/os/web/page.h"
#include "runtime/view/window.h"
#include "tools/studio/start.h"

/* It lasts as long as the page. */
static Studio studio;

FOR_PAGE void studio_main(void)
{
    studio_start(&studio);
    window_show(&studio.ui);
}
