/* What an XSUB needs to know about the Perl code that called it. */

#ifndef URI_OCTETS_XS_CALL_SITE_H
#define URI_OCTETS_XS_CALL_SITE_H

#include "perl_api.h"

HOT U8 calling_context(pTHX)
{
#if PERL_VERSION < 38
    /* After `goto &xsub`, GIMME_V looks one frame too far. The right one has just been popped. */
    if (UNLIKELY(PL_op->op_type == OP_GOTO))
        return cxstack[cxstack_ix + 1].blk_gimme & G_WANT;
#endif
    return GIMME_V;
}

/* The call site's own scalar. Only a plain call has one; `goto` and `sort` do not. */
HOT SV *call_site_target(pTHX)
{
    if (PL_op->op_type == OP_ENTERSUB && (PL_op->op_private & OPpENTERSUB_HASTARG) && !TAINTING_get)
        return PAD_SV(PL_op->op_targ);
    return sv_newmortal();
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
