/* Reading options, which are pairs of a name and a value. */

#ifndef URI_OCTETS_XS_OPTIONS_H
#define URI_OCTETS_XS_OPTIONS_H

#include "errors.h"
#include "scalars.h"

/* Checks that the arguments from `first` on are pairs. */
HOT void expect_pairs(pTHX_ I32 ax, I32 items, I32 first)
{
    if ((items - first) % 2)
        croak_invalid(aTHX_ "No value follows", ST(items - 1));
}

/* A word that an option takes, and the flags that it stands for. A NULL word ends a table. */
typedef struct {
    const char *word;
    uint32_t flags;
} option_word;

static uint32_t flags_for_word(pTHX_ SV *word, const option_word *choices, const char *complaint)
{
    for (; choices->word; choices++)
        if (string_equals(aTHX_ word, choices->word))
            return choices->flags;
    croak_invalid(aTHX_ complaint, word);
}

/* A string that C takes without a length. */
static const char *c_string(pTHX_ SV *sv)
{
    uri_octets_str text = octets_of(aTHX_ sv);
    if (text.ptr && memchr(text.ptr, 0, text.len))
        croak_invalid(aTHX_ "There is a NUL in", sv);
    return text.ptr ? SvPVX(newSVpvn_flags(text.ptr, text.len, SVs_TEMP)) : "";
}

#endif
