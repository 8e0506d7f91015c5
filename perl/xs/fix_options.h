/* Reading the options of decode_query, fix_query and their like. */

#ifndef URI_OCTETS_XS_FIX_OPTIONS_H
#define URI_OCTETS_XS_FIX_OPTIONS_H

#include "errors.h"
#include "handles.h"
#include "options.h"
#include "pairs.h"
#include "state.h"
#include "string_list.h"

typedef struct {
    const uri_octets_query_options *options; /* Good until other options are read. */
    uint32_t flags;
} fix_settings;

static void free_query_options(void *options)
{
    uri_octets_query_options_free((uri_octets_query_options *)options);
}

static bool are_same_strings(const string_list *list, AV *kept)
{
    size_t i;
    if (list->count != (size_t)(AvFILLp(kept) + 1))
        return FALSE;
    for (i = 0; i < list->count; i++) {
        uri_octets_str string = list->items[i];
        SV *other = AvARRAY(kept)[i];
        if (!SvPOK(other) ? string.ptr != NULL
                          : !string.ptr || string.len != SvCUR(other) || memNE(string.ptr, SvPVX(other), string.len))
            return FALSE;
    }
    return TRUE;
}

/* The options for a list of names and values. */
static const uri_octets_query_options *cached_query_options(pTHX_ const string_list *given)
{
    my_cxt_t *state = current_state(aTHX);
    if (!are_same_strings(given, state->options_given)) {
        const uri_octets_str *strings = given->items;
        uri_octets_query_options *options;
        SV *owner;
        size_t i;
        croak_unless_ok(aTHX_ uri_octets_query_options_new(&options));
        owner = new_owner(aTHX_ options, free_query_options);
        for (i = 0; i < given->count; i += 2)
            croak_unless_ok(aTHX_ uri_octets_query_options_add(options, strings[i].ptr, strings[i].len, strings[i + 1].ptr, strings[i + 1].len));
        av_clear(state->options_given);
        for (i = 0; i < given->count; i++)
            av_push(state->options_given, newSVpvn(strings[i].ptr, strings[i].len));
        sv_setsv(state->options_owner, owner);
        state->options = options;
    }
    return state->options;
}

/* Reads the options of decode_query and its like. */
HOT fix_settings read_fix_options(pTHX_ I32 ax, I32 items)
{
    fix_settings settings = {NULL, 0};
    string_list given;
    I32 i;
    expect_pairs(aTHX_ ax, items, 1);
    start_list(&given);
    for (i = 1; i < items; i += 2) {
        SV *name = ST(i), *value = ST(i + 1);
        if (string_equals(aTHX_ name, "percent_u"))
            settings.flags |= SvTRUE(value) ? URI_OCTETS_PERCENT_U : 0;
        else if (string_equals(aTHX_ name, "character_references"))
            settings.flags |= SvTRUE(value) ? URI_OCTETS_CHARACTER_REFERENCES : 0;
        else if (string_equals(aTHX_ name, "repair"))
            settings.flags |= SvTRUE(value) ? 0 : URI_OCTETS_NO_REPAIR;
        else if (string_equals(aTHX_ name, "separators"))
            settings.flags |= separator_flags(aTHX_ value);
        else
            append_pairs(aTHX_ &given, name, value, TRUE);
    }
    if (given.count)
        settings.options = cached_query_options(aTHX_ &given);
    return settings;
}

#endif
