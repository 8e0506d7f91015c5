/* Puts a wrapper in the place of one sub. */

#ifndef URI_OCTETS_XS_PATCH_WRAPPERS_H
#define URI_OCTETS_XS_PATCH_WRAPPERS_H

#include "patch/dispatch.h"

/* Moves a sub's code into a new sub, and leaves the old one empty. */
static CV *move_code(pTHX_ CV *from)
{
    const U32 flags = CVf_WEAKOUTSIDE | CVf_HASEVAL;
    CV *to = (CV *)newSV_type(SVt_PVCV);
    CvFLAGS(to) = CvFLAGS(from) & flags;
    CvROOT(to) = CvROOT(from);
    CvSTART(to) = CvSTART(from);
    CvPADLIST_set(to, CvPADLIST(from));
    CvOUTSIDE(to) = CvOUTSIDE(from);
    CvOUTSIDE_SEQ(to) = CvOUTSIDE_SEQ(from);
    CvFILE(to) = savepv(CvFILE(from));
    CvDYNFILE_on(to);
    CvSTASH_set(to, CvSTASH(from));
    CvGV_set(to, CvGV(from));

    CvFLAGS(from) &= ~flags;
    CvROOT(from) = NULL;
    CvSTART(from) = NULL;
    CvPADLIST_set(from, NULL);
    CvOUTSIDE(from) = NULL;
    return to;
}

/* Wraps the glob's sub, and returns the sub that now has its code. */
static CV *wrap(pTHX_ GV *gv, const method *row, U16 flags)
{
    CV *original = GvCV(gv), *wrapper = original;
    /* A package that imports a function shares the sub itself, so that has to become the wrapper. */
    if ((row->traits & EXPORTED) && !(flags & WRAPS_MONKEYPATCH) && !CvDEPTH(original)) {
        original = move_code(aTHX_ wrapper);
        CvISXSUB_on(wrapper);
        CvXSUB(wrapper) = dispatch;
    }
    else {
        GvCV_set(gv, NULL);
        wrapper = newXS(form("%s::%s", name_of(GvSTASH(gv)), GvNAME(gv)), dispatch, __FILE__);
    }
    CvXSUBANY(wrapper).any_ptr = (void *)row;
    sv_magicext((SV *)wrapper, (SV *)original, PERL_MAGIC_ext, &wrapper_magic, NULL, 0)->mg_private = flags;
    SvREFCNT_dec(original);
    return original;
}

#endif
