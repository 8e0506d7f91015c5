/* The native functions of URI::Escape. They give that module's answers, whatever the switch says: to it,
 * a string is its characters. */

#ifndef URI_OCTETS_XS_PATCH_NATIVE_ESCAPE_H
#define URI_OCTETS_XS_PATCH_NATIVE_ESCAPE_H

#include "escapes.h"
#include "patch/call.h"
#include "patch/known_code.h"

/* To learn a set costs as much as a few calls, so a set that is used only once or twice is not learned. */
#define USES_BEFORE_LEARNING 3
#define MOST_LEARNED_SETS 1000

/* The text of the character class in a set, which is a string or a pattern. */
static uri_octets_str class_in_set(pTHX_ SV *set)
{
    const uri_octets_str none = {NULL, 0};
    REGEXP *pattern = SvROK(set) ? SvRX(set) : NULL;
    uri_octets_str text;
    if (!pattern)
        return octets_of(aTHX_ set);
    if ((RX_EXTFLAGS(pattern) & RXf_PMf_FOLD) || get_regex_charset(RX_EXTFLAGS(pattern)) == REGEX_LOCALE_CHARSET)
        return none;
    text = (uri_octets_str){RX_PRECOMP(pattern), RX_PRELEN(pattern)};
    text.len -= text.len && text.ptr[text.len - 1] == '+';
    /* Between brackets, a lone `^` would make the closing one a member. */
    return text.len > 2 && text.ptr[0] == '[' && text.ptr[text.len - 1] == ']' && text.ptr[text.len - 2] != '^'
        ? (uri_octets_str){text.ptr + 1, text.len - 2}
        : none;
}

static bool can_learn(pTHX_ CV *uri_escape, SV *set)
{
    const uri_octets_str text = class_in_set(aTHX_ set);
    if (!text.ptr || !uri_pm_is_one_class(text))
        return FALSE;
    return !(quirks_of(uri_escape) & URI_PM_INTERPOLATES_SETS)
        || !(SvROK(set) || memchr(text.ptr, '$', text.len) || memchr(text.ptr, '@', text.len)
             || memchr(text.ptr, ']', text.len));
}

/* Has URI::Escape escape every octet by the set. `entry` then holds what was learned, or else undef. */
static void learn_set(pTHX_ call *c, CV *uri_escape, SV *entry)
{
    uri_pm_learned_set learned;
    char octets[256];
    size_t i;
    dSP;
    SvOK_off(entry);
    if (!can_learn(aTHX_ uri_escape, ARG(1)))
        return;
    for (i = 0; i < sizeof octets; i++)
        octets[i] = (char)i;
    hold_wrapper(aTHX_ c);
    mark_callers_line(aTHX);
    PUSHMARK(SP);
    XPUSHs(mortal_string(aTHX_ octets, sizeof octets));
    XPUSHs(ARG(1));
    PUTBACK;
    call_sv((SV *)original_of(uri_escape), G_SCALAR);
    if (uri_pm_learn_set(octets_of(aTHX_ *PL_stack_sp--), &learned))
        sv_setpvn(entry, (const char *)&learned, sizeof learned);
}

/* Until a set is learned, its entry counts its uses. Returns the entry of one that has been learned. */
static HE *look_up_set(pTHX_ call *c, CV *uri_escape, HV *sets, uri_octets_str key)
{
    HE *entry = key.len > I32_MAX ? NULL : (HE *)hv_common(sets, NULL, key.ptr, key.len, 0, 0, NULL, 0);
    if (entry && SvPOK(HeVAL(entry)))
        return entry;
    if (!entry && key.len <= I32_MAX && HvUSEDKEYS(sets) < MOST_LEARNED_SETS)
        (void)hv_store(sets, key.ptr, key.len, newSViv(1), 0);
    else if (entry && SvIOK(HeVAL(entry)) && ++SvIVX(HeVAL(entry)) == USES_BEFORE_LEARNING)
        learn_set(aTHX_ c, uri_escape, HeVAL(entry));
    return NULL;
}

HOT bool is_entry_for(const HE *entry, uri_octets_str key)
{
    return entry && (size_t)HeKLEN(entry) == key.len && memEQ(HeKEY(entry), key.ptr, key.len);
}

#define set_in(entry) ((const uri_pm_learned_set *)SvPVX(HeVAL(entry)))

/* The set in the second argument, if it has been learned. */
HOT const uri_pm_learned_set *learned_set(pTHX_ call *c, CV *uri_escape)
{
    SV *set = ARG(1);
    const bool is_pattern = SvROK(set);
    HE *entry = c->state->last_set[is_pattern];
    uri_octets_str key;
    if (SvGMAGICAL(set) || (is_pattern ? SvTYPE(SvRV(set)) != SVt_REGEXP || !sv_isa(set, "Regexp") : !SvPOK(set)))
        return NULL;
    if (is_pattern)
        key = (uri_octets_str){RX_WRAPPED((REGEXP *)SvRV(set)), RX_WRAPLEN((REGEXP *)SvRV(set))};
    else
        key = octets_of(aTHX_ set);
    /* A set that is not ASCII would mean another thing with the other flag. */
    if ((is_pattern || SvUTF8(set)) && !is_ascii(key))
        return NULL;
    if (UNLIKELY(!is_entry_for(entry, key))) {
        if (!(entry = look_up_set(aTHX_ c, uri_escape, c->state->learned_sets[is_pattern], key)))
            return NULL;
        c->state->last_set[is_pattern] = entry;
    }
    return set_in(entry);
}

/* Sets `*set` to the set of a call, which is NULL for the default one. Returns false if it is unknown. */
HOT bool read_set(pTHX_ call *c, CV *uri_escape, const uri_pm_learned_set **set)
{
    *set = NULL;
    return c->items == 1 || (!SvOK(ARG(1)) && !SvGMAGICAL(ARG(1))) || (*set = learned_set(aTHX_ c, uri_escape));
}

HOT bool is_plain_string(const SV *sv)
{
    return (SvFLAGS(sv) & (SVf_POK | SVp_IOK | SVp_NOK | SVs_GMG | SVs_RMG)) == SVf_POK;
}

HOT bool is_plain_octets(const SV *sv)
{
    return is_plain_string(sv) && !SvUTF8(sv);
}

/* The first argument as a string or as undef, or NULL for anything else. Like URI::Escape, this works on
 * a copy of a number or of a magical scalar, which is fetched once. */
HOT SV *read_text(pTHX_ call *c)
{
    SV *text = ARG(0);
    if (LIKELY(is_plain_string(text)))
        return text;
    if (SvGMAGICAL(text))
        hold_wrapper(aTHX_ c);
    text = mortal_copy(aTHX_ text);
    ARG(0) = text;
    if (SvROK(text) || SvTYPE(text) > SVt_PVMG)
        return NULL;
    if (SvOK(text))
        (void)SvPV_nomg_nolen(text);
    TAINT_NOT;
    return text;
}

/* A substitution keeps the flag and the taint of its string. If it changes nothing, a number stays one. */
HOT I32 answer_substituted(pTHX_ call *c, SV *text, size_t old_len, SV *result)
{
    if (!result || LIKELY(is_plain_octets(text)))
        return answer(aTHX_ c, result);
    if (!is_plain_string(text) && SvCUR(result) == old_len)
        return answer(aTHX_ c, text);
    if (SvUTF8(text))
        sv_utf8_upgrade_nomg(result);
    return answer(aTHX_ c, with_taint(aTHX_ result, SvTAINTED(text)));
}

/* The string's characters as octets, which fails if one is over 255. */
HOT bool read_latin1(pTHX_ SV *text, uri_octets_str *octets)
{
    *octets = octets_of(aTHX_ text);
    if (LIKELY(!SvUTF8(text)) || is_ascii(*octets))
        return TRUE;
    text = newSVpvn_flags(octets->ptr, octets->len, SVs_TEMP | SVf_UTF8);
    if (!sv_utf8_downgrade(text, TRUE))
        return FALSE;
    *octets = octets_of(aTHX_ text);
    return TRUE;
}

static I32 native_uri_escape(pTHX_ call *c)
{
    const uri_pm_learned_set *set;
    SV *text = read_text(aTHX_ c);
    uri_octets_str octets;
    if (text && !SvOK(text))
        return answer(aTHX_ c, text);
    if (!text || !read_set(aTHX_ c, c->wrapper, &set) || !read_latin1(aTHX_ text, &octets))
        return PASS;
    /* In a flagged string, a class such as \w matches other characters than those that were learned. */
    if (set && SvUTF8(text) && !is_ascii(octets))
        return PASS;
    return answer_substituted(aTHX_ c, text, octets.len, escaped(aTHX_ set, octets));
}

static I32 native_uri_escape_utf8(pTHX_ call *c)
{
    const uri_pm_learned_set *set;
    SV *text = read_text(aTHX_ c), *result;
    CV *uri_escape = GvCV(c->state->uri_escape);
    uri_octets_str octets;
    if (text && !SvOK(text))
        return answer(aTHX_ c, text);
    if (!text || !uri_escape || !wraps(uri_escape, WRAPS_KNOWN_CODE)
        || method_of(uri_escape)->native != native_uri_escape
        || !read_set(aTHX_ c, uri_escape, &set))
        return PASS;
    octets = octets_of(aTHX_ text);
    if (!SvUTF8(text) && !is_ascii(octets)) {
        SV *utf8 = mortal_string(aTHX_ octets.ptr, octets.len);
        sv_utf8_upgrade_nomg(utf8);
        octets = octets_of(aTHX_ utf8);
    }
    result = escaped(aTHX_ set, octets);
    return answer(aTHX_ c, result ? with_taint(aTHX_ result, SvTAINTED(text)) : NULL);
}

static I32 native_uri_unescape(pTHX_ call *c)
{
    uri_octets_str octets;
    SV *text;
    if ((c->items > 1 && c->gimme == G_LIST) || !(text = read_text(aTHX_ c)))
        return PASS;
    if (!SvOK(text))
        return answer(aTHX_ c, text);
    return read_latin1(aTHX_ text, &octets) ? answer_substituted(aTHX_ c, text, octets.len,
                                                                 unescaped(aTHX_ octets)) : PASS;
}

HOT bool is_escape_function(const method *row)
{
    return row->native == native_uri_escape || row->native == native_uri_unescape;
}

/* The answer to a call of one of those on plain octets, with no set or the last one, or else NULL. */
HOT SV *try_common_escape(pTHX_ const method *row, SV **arguments, SSize_t count)
{
    const my_cxt_t *state = current_state(aTHX);
    const HE *last_set = state->last_set[FALSE];
    uri_octets_str text;
    if (count < 1 || !is_plain_octets(arguments[0]) || !is_escape_function(row) || !state->native)
        return NULL;
    text = (uri_octets_str){SvPVX_const(arguments[0]), SvCUR(arguments[0])};
    if (count == 1)
        return row->native == native_uri_escape ? escaped(aTHX_ NULL, text) : unescaped(aTHX_ text);
    return row->native == native_uri_escape && is_plain_octets(arguments[1])
            && is_entry_for(last_set, octets_of(aTHX_ arguments[1]))
        ? escaped(aTHX_ set_in(last_set), text)
        : NULL;
}

#endif
