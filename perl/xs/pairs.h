/* Reading the names and values of a form from the arguments. */

#ifndef URI_OCTETS_XS_PAIRS_H
#define URI_OCTETS_XS_PAIRS_H

#include "options.h"
#include "string_list.h"

static uint32_t separator_flags(pTHX_ SV *value)
{
    static const option_word separators[] = {
        {"&", 0}, {"&;", URI_OCTETS_SEMICOLON}, {";&", URI_OCTETS_SEMICOLON}, {NULL, 0},
    };
    return flags_for_word(aTHX_ value, separators, "The option separators takes \"&\" or \"&;\", not");
}

/* An array gives a pair for each of its values. An empty one gives an undefined value if `keep_empty`. */
HOT void append_pairs(pTHX_ string_list *pairs, SV *name, SV *value, bool keep_empty)
{
    uri_octets_str octets = octets_of(aTHX_ name);
    value_list given = values_of(&value);
    SSize_t i;
    for (i = 0; i < given.count || (i == 0 && keep_empty); i++) {
        append_string(aTHX_ pairs, octets);
        append_string(aTHX_ pairs, octets_of(aTHX_ given.count ? value_at(aTHX_ given, i) : &PL_sv_undef));
    }
}

/* Gathers the arguments from `first` on. */
static void gather_pairs(pTHX_ I32 ax, I32 items, I32 first, bool keep_empty, string_list *pairs)
{
    I32 i;
    expect_pairs(aTHX_ ax, items, first);
    start_list(pairs);
    for (i = first; i < items; i += 2)
        append_pairs(aTHX_ pairs, ST(i), ST(i + 1), keep_empty);
}

#define PAIR_ARGUMENTS(list) (const uri_octets_pair *)(list).items, (list).count / 2

#endif
