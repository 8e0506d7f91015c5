/* The native functions of URI::Split. */

#ifndef URI_OCTETS_XS_PATCH_NATIVE_SPLIT_H
#define URI_OCTETS_XS_PATCH_NATIVE_SPLIT_H

#include "patch/native_io.h"
#include "patch/overrides.h"

static I32 native_uri_split(pTHX_ call *c)
{
    SV *text = ARG(0);
    item_list parts;
    I32 count, i;
    /* The parts are untainted, as any pattern's captures are. */
    if (c->gimme != G_LIST || !SvPOKp(text) || (SvGMAGICAL(text) && !has_only_taint(text))
        || !make_list(aTHX_ URI_PM_LIST_SPLIT, &c->state->rules, octets_of(aTHX_ text), no_string, &parts))
        return PASS;
    count = answer_list(aTHX_ c, &parts);
    for (i = 0; SvUTF8(text) && i < count; i++)
        if (SvPOK(ARG(i)))
            SvUTF8_on(ARG(i));
    return count;
}

static I32 native_uri_join(pTHX_ call *c)
{
    uri_octets_str parts[5] = {{NULL, 0}}, joined;
    bool has_flag = FALSE, has_octets = FALSE, is_tainted = FALSE;
    scratch_buffer room;
    size_t len = 0;
    SV *result;
    I32 i;
    if (c->items > (I32)C_ARRAY_LENGTH(parts) || !has_known_escape_char(aTHX_ c->state))
        return PASS;
    for (i = 0; i < c->items; i++) {
        if (!read_string(aTHX_ c, ARG(i), &parts[i]) && !read_tainted_string(aTHX_ c, ARG(i), &parts[i]))
            return PASS;
        is_tainted |= !!SvTAINTED(ARG(i));
        has_flag |= SvPOKp(ARG(i)) && SvUTF8(ARG(i));
        len += parts[i].len;
    }
    for (i = 0; has_flag && i < c->items; i++)
        has_octets |= !SvUTF8(ARG(i)) && !is_ascii(parts[i]);
    if (!make_string(aTHX_ URI_PM_STRING_JOIN, &c->state->rules, parts, C_ARRAY_LENGTH(parts), len + 8, &room, &joined))
        return PASS;
    result = string_result(aTHX_ joined.ptr, joined.len);
    if (has_flag && !has_octets)
        SvUTF8_on(result);
    return answer(aTHX_ c, with_taint(aTHX_ result, is_tainted));
}

#endif
