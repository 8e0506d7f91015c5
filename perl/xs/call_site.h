/* What an XSUB needs to know about the Perl code that called it. */

#ifndef URI_OCTETS_XS_CALL_SITE_H
#define URI_OCTETS_XS_CALL_SITE_H

#include "perl_api.h"
#include "state.h"

HOT U8 calling_context(pTHX)
{
#if PERL_VERSION < 38
    /* After `goto &xsub`, GIMME_V looks one frame too far. The right one has just been popped. */
    if (UNLIKELY(PL_op->op_type == OP_GOTO))
        return cxstack[cxstack_ix + 1].blk_gimme & G_WANT;
#endif
    return GIMME_V;
}

/* Lends the spare scalar until the caller's statement ends. Like a call site's own, it is marked so that
 * Perl copies it before it keeps or changes it. */
HOT SV *borrow_spare_target(pTHX)
{
    SV *spare = current_state(aTHX)->spare_target;
    if (SvREFCNT(spare) > 1)
        return sv_newmortal();
    sv_2mortal(SvREFCNT_inc_simple_NN(spare));
    SvTEMP_off(spare);
    return spare;
}

/* A scalar for the result, whose buffer the next call can use again. A call site has its own, unless it
 * was compiled while its function was still Perl code. `goto`, `sort` and calls from C get a new one. */
HOT SV *call_site_target(pTHX)
{
    if (PL_op->op_type != OP_ENTERSUB || TAINTING_get)
        return sv_newmortal();
    if (LIKELY(PL_op->op_private & OPpENTERSUB_HASTARG))
        return PAD_SV(PL_op->op_targ);
    return PL_op->op_flags & OPf_KIDS ? borrow_spare_target(aTHX) : sv_newmortal();
}

/* Perl skips the line marker of a block's only statement. `caller` makes up for that, but not in a sub
 * that an XSUB has called, so this goes before such a call. */
static void mark_callers_line(pTHX)
{
#if PERL_VERSION >= 26
    OP *op = PL_op->op_type == OP_ENTERSUB ? PL_op : NULL;
    while (op && (op = op_parent(op)) && op->op_type != OP_LINESEQ && op->op_type != OP_LEAVE)
        if (op->op_type == OP_SCOPE) {
            OP *first = cLISTOPx(op)->op_first;
            if (first->op_type == OP_NULL && first->op_targ == OP_NEXTSTATE) {
                SAVEVPTR(PL_curcop);
                PL_curcop = (COP *)first;
            }
            return;
        }
#else
    PERL_UNUSED_CONTEXT;
#endif
}

#endif
