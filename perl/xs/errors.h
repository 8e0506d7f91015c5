/* Dying with a URI::Octets::Error. */

#ifndef URI_OCTETS_XS_ERRORS_H
#define URI_OCTETS_XS_ERRORS_H

#include "call_site.h"
#include "scalars.h"

static void croak_with_status(pTHX_ uri_octets_status status, SV *message) __attribute__noreturn__;
static void croak_with_status(pTHX_ uri_octets_status status, SV *message)
{
    sv_utf8_decode(message);
    if (!get_cv("URI::Octets::Error::throw", 0)) {
        /* Under -T, an expression that has read tainted data may not load a file. */
        TAINT_NOT;
        load_module(PERL_LOADMOD_NOIMPORT, newSVpvs("URI::Octets::Error"), NULL);
    }
    mark_callers_line(aTHX);
    {
        dSP;
        PUSHMARK(SP);
        mXPUSHs(newSVpvs("URI::Octets::Error"));
        mXPUSHs(newSVpv(uri_octets_strerror(status), 0));
        XPUSHs(message);
        PUTBACK;
    }
    call_method("throw", G_VOID);
    croak_sv(message);
}

HOT void croak_unless_ok(pTHX_ uri_octets_status status)
{
    if (UNLIKELY(status != URI_OCTETS_OK))
        croak_with_status(aTHX_ status, sv_2mortal(newSVpv(uri_octets_last_error(), 0)));
}

/* Dies with the code invalid_option. The message is the complaint, and then the culprit in quotes. */
static void croak_invalid(pTHX_ const char *complaint, SV *culprit) __attribute__noreturn__;
static void croak_invalid(pTHX_ const char *complaint, SV *culprit)
{
    uri_octets_str text = octets_of(aTHX_ culprit);
    SV *quoted = sv_newmortal();
    pv_pretty(quoted, text.ptr ? text.ptr : "", text.len, 70, NULL, NULL, PERL_PV_PRETTY_DUMP);
    croak_with_status(aTHX_ URI_OCTETS_INVALID_OPTION, sv_2mortal(newSVpvf("%s %" SVf, complaint, SVfARG(quoted))));
}

#endif
