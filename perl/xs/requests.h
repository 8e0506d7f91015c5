/* Handing a request's environment and input to the C ABI, and its outcome back to Perl. */

#ifndef URI_OCTETS_XS_REQUESTS_H
#define URI_OCTETS_XS_REQUESTS_H

#include "errors.h"
#include "handles.h"
#include "scalars.h"
#include "string_list.h"

#define LARGEST_BLOCK 65536

static void free_request_options(void *options)
{
    uri_octets_request_options_free((uri_octets_request_options *)options);
}

static void free_request(void *request)
{
    uri_octets_request_free((uri_octets_request *)request);
}

static void free_outcome(void *outcome)
{
    uri_octets_outcome_free((uri_octets_outcome *)outcome);
}

#define request_options_of(sv) \
    ((uri_octets_request_options *)object_of(aTHX_ sv, free_request_options, "Expected options for requests, not"))
#define request_of(sv) ((uri_octets_request *)object_of(aTHX_ sv, free_request, "Expected a request, not"))
#define outcome_of(sv) ((uri_octets_outcome *)object_of(aTHX_ sv, free_outcome, "Expected an outcome, not"))

/* Lists the names and values of the variables. It leaves the hash's iterator where it is. */
HOT void list_variables(pTHX_ HV *env, string_list *list)
{
    size_t bucket;
    HE *entry;
    if (SvRMAGICAL(env) && mg_find((SV *)env, PERL_MAGIC_tied))
        env = (HV *)sv_2mortal((SV *)newHVhv(env));
    for (bucket = 0; HvARRAY(env) && bucket <= HvMAX(env); bucket++)
        for (entry = HvARRAY(env)[bucket]; entry; entry = HeNEXT(entry)) {
            SV *value = HeVAL(entry);
            /* PSGI's own keys are in lower case, and hold handles and the like. */
            if (isUPPER(*HeKEY(entry)) && value != &PL_sv_placeholder && !SvROK(value)) {
                append_string(aTHX_ list, (uri_octets_str){HeKEY(entry), HeKLEN(entry)});
                append_string(aTHX_ list, octets_of(aTHX_ value));
            }
        }
}

/* Feeds the request what the handle has in its buffer, which never waits. Calling Perl's `read`
 * for each of a million small chunks would take far longer. */
static void feed_buffered(pTHX_ uri_octets_request *request, SV *handle)
{
    IO *io = sv_2io(handle);
    PerlIO *stream = SvRMAGICAL(io) ? NULL : IoIFP(io);
    size_t wanted;
    SSize_t count;
    if (!stream)
        return;
    /* After EAGAIN, the error flag would turn the end of the input into a failure. */
    PerlIO_clearerr(stream);
    while (PerlIO_fast_gets(stream) && (wanted = uri_octets_request_wanted(request))
           && (count = PerlIO_get_cnt(stream)) > 0) {
        STDCHAR *start = PerlIO_get_ptr(stream);
        size_t len = (size_t)count < wanted ? (size_t)count : wanted;
        len = len < LARGEST_BLOCK ? len : LARGEST_BLOCK;
        PerlIO_set_ptrcnt(stream, start + len, count - len);
        croak_unless_ok(aTHX_ uri_octets_request_feed(request, (const char *)start, len));
    }
}

/* The outcome as an object, or NULL if there is nothing to apply. */
static SV *new_outcome(pTHX_ uri_octets_outcome *outcome)
{
    if (!outcome)
        return NULL;
    return sv_bless(new_owner(aTHX_ outcome, free_outcome), gv_stashpvs("URI::Octets::Outcome", GV_ADD));
}

/* Whether there is nothing to do but to hand back a small form, which is then in `body`. */
static bool is_only_clean_form(uri_octets_outcome *outcome, uri_octets_body *body)
{
    uri_octets_pair variable;
    uri_octets_change change;
    return !uri_octets_outcome_variable(outcome, 0, &variable) && !uri_octets_outcome_change(outcome, 0, &change)
        && !uri_octets_outcome_warning(outcome).ptr && uri_octets_outcome_body(outcome, 0, body) == URI_OCTETS_OK
        && body->is_form && !body->is_changed && body->octets && body->len <= LARGEST_BLOCK;
}

/* A new scalar with text from a request, which is always tainted. NULL gives `undef`. */
static SV *request_text(pTHX_ uri_octets_str text)
{
    return text.ptr ? with_taint(aTHX_ newSVpvn(text.ptr, text.len), TAINTING_get) : newSV(0);
}

#endif
