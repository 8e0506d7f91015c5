/* The first step of each public function: it makes its arguments safe to read. */

#ifndef URI_OCTETS_XS_ARGUMENTS_H
#define URI_OCTETS_XS_ARGUMENTS_H

#include "copies.h"
#include "handles.h"

static bool has_taint(pTHX_ SV *sv)
{
    if (refers_to_plain(sv, SVt_PVAV)) {
        AV *array = (AV *)SvRV(sv);
        SSize_t i;
        for (i = 0; i <= AvFILLp(array); i++)
            if (AvARRAY(array)[i] && SvTAINTED(AvARRAY(array)[i]))
                return TRUE;
    }
    return SvTAINTED(sv);
}

/* Makes the arguments safe to read, and tells whether one is tainted. */
HOT bool prepare_arguments(pTHX_ I32 ax, I32 items)
{
    bool tainted = FALSE;
    I32 i, first = items > 0 && is_handle(aTHX_ ST(0));
    if (UNLIKELY(any_needs_copy(aTHX_ ax + first, items - first, 0)))
        for (i = first; i < items; i++) {
            SV *copy = copy_argument(aTHX_ ST(i), AS_GIVEN, KEEP_OBJECTS, 0);
            if (!is_handle(aTHX_ copy))
                copy = copy_argument(aTHX_ copy, AS_GIVEN, STRINGIFY, 1);
            ST(i) = copy;
            tainted |= has_taint(aTHX_ copy);
        }
    return tainted;
}

#endif
