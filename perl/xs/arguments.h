/*
 * Reading arguments.
 *
 * Magic and overloading run Perl code, which can change or move an argument that was read before.
 * So where any argument has either, all are first copied, each exactly once. After that, reading
 * them runs no code.
 */

/* URI.pm looks no deeper than the values in `[name => [values]]`. */
#define CONTAINER_DEPTH 2

/* What a copy does to a string. */
typedef enum {
    AS_GIVEN,
    AS_OCTETS,    /* A flagged string becomes its UTF-8 octets. */
    AS_CHARACTERS /* An unflagged one is flagged. */
} reading;

/* What a copy does to an object. */
typedef enum {
    STRINGIFY,
    UNBLESS_ARRAYS, /* Unless they stringify. */
    UNBLESS_ALL_ARRAYS,
    STRINGIFY_TEXT, /* Only those that overload that, and are no URIs. */
    KEEP_OBJECTS
} object_policy;

HOT bool refers_to_plain(SV *sv, svtype type)
{
    return SvROK(sv) && !SvOBJECT(SvRV(sv)) && SvTYPE(SvRV(sv)) == type;
}

static bool needs_copy(pTHX_ SV *sv, U32 unwanted_flags, int depth)
{
    if (!SvROK(sv))
        return (SvFLAGS(sv) & (SVs_GMG | unwanted_flags)) || (SvOK(sv) && !SvPOK(sv) && !SvNIOK(sv));
    if (SvGMAGICAL(sv) || SvOBJECT(SvRV(sv)))
        return TRUE;
    if (depth > 0 && SvTYPE(SvRV(sv)) == SVt_PVAV) {
        AV *array = (AV *)SvRV(sv);
        SSize_t i;
        if (SvMAGICAL(array))
            return TRUE;
        for (i = 0; i <= AvFILLp(array); i++)
            if (AvARRAY(array)[i] && needs_copy(aTHX_ AvARRAY(array)[i], unwanted_flags, depth - 1))
                return TRUE;
    }
    return FALSE;
}

HOT bool any_needs_copy(pTHX_ I32 ax, I32 items, U32 unwanted_flags)
{
    I32 i;
    for (i = 0; i < items; i++)
        if ((SvFLAGS(ST(i)) & (SVf_POK | SVf_ROK | SVs_GMG | unwanted_flags)) != SVf_POK
            && needs_copy(aTHX_ ST(i), unwanted_flags, CONTAINER_DEPTH))
            return TRUE;
    return FALSE;
}

static SV *copy_argument(pTHX_ SV *sv, reading how, object_policy objects, int depth);

/* A mortal copy. Unlike sv_mortalcopy, it never takes a temporary's buffer away. */
static SV *fetched(pTHX_ SV *sv)
{
    SV *copy = sv_newmortal();
    sv_setsv_flags(copy, sv, SV_GMAGIC | SV_NOSTEAL);
    return copy;
}

static SV *mortal_reference(pTHX_ void *referent)
{
    return sv_2mortal(newRV_noinc((SV *)referent));
}

static SV *copy_array(pTHX_ AV *array, reading how, object_policy objects, int depth)
{
    AV *copy = newAV();
    SV *reference = mortal_reference(aTHX_ copy);
    SSize_t i, last = av_top_index(array);
    for (i = 0; i <= last; i++) {
        SV **item = av_fetch(array, i, FALSE);
        av_push(copy, SvREFCNT_inc(copy_argument(aTHX_ item ? *item : &PL_sv_undef, how, objects, depth)));
    }
    return reference;
}

/* The keys and values of a hash, in its own order. As pairs, keys with the same octets stay apart. */
static AV *copy_pairs(pTHX_ HV *hash, reading how, object_policy objects)
{
    AV *pairs = (AV *)sv_2mortal((SV *)newAV());
    HE *entry;
    hv_iterinit(hash);
    while ((entry = hv_iternext(hash))) {
        av_push(pairs, SvREFCNT_inc(copy_argument(aTHX_ hv_iterkeysv(entry), how, objects, 0)));
        av_push(pairs, SvREFCNT_inc(copy_argument(aTHX_ hv_iterval(hash, entry), how, objects, 1)));
    }
    return pairs;
}

static SV *copy_hash(pTHX_ HV *hash, reading how, object_policy objects)
{
    AV *pairs = copy_pairs(aTHX_ hash, how, objects);
    HV *copy = newHV();
    SSize_t i;
    for (i = 0; i < AvFILLp(pairs); i += 2)
        (void)hv_store_ent(copy, AvARRAY(pairs)[i], SvREFCNT_inc(AvARRAY(pairs)[i + 1]), 0);
    return mortal_reference(aTHX_ copy);
}

static bool has_stringification(pTHX_ SV *object)
{
    return gv_fetchmeth_pv(SvSTASH(object), "(\"\"", -1, 0) != NULL;
}

static bool counts_as_array(pTHX_ SV *referent, object_policy objects)
{
    if (SvTYPE(referent) != SVt_PVAV)
        return FALSE;
    return !SvOBJECT(referent) || objects == UNBLESS_ALL_ARRAYS
        || (objects == UNBLESS_ARRAYS && !has_stringification(aTHX_ referent));
}

/* A mortal copy without magic, but with the argument's own taint, which it passes to nothing else. */
static SV *copy_argument(pTHX_ SV *sv, reading how, object_policy objects, int depth)
{
    SV *copy;
    TAINT_NOT;
    copy = fetched(aTHX_ sv);
    if (SvROK(copy)) {
        SV *referent = SvRV(copy);
        TAINT_NOT;
        if (counts_as_array(aTHX_ referent, objects))
            return depth > 0 ? copy_array(aTHX_ (AV *)referent, how, objects, depth - 1) : copy;
        if (depth == CONTAINER_DEPTH && how != AS_OCTETS && refers_to_plain(copy, SVt_PVHV))
            return copy_hash(aTHX_ (HV *)referent, how, objects);
        if (!SvOBJECT(referent) || objects == KEEP_OBJECTS
            || (objects == STRINGIFY_TEXT && (!has_stringification(aTHX_ referent) || sv_derived_from(copy, "URI"))))
            return copy;
    }
    if (SvOK(copy) && !SvPOKp(copy) && !SvNIOKp(copy)) {
        SV *string = sv_newmortal();
        sv_copypv(string, copy);
        copy = string;
    }
    if (how == AS_OCTETS)
        SvUTF8_off(copy);
    else if (how == AS_CHARACTERS && SvPOKp(copy))
        sv_utf8_upgrade_nomg(copy);
    TAINT_NOT;
    return copy;
}

/* The octets of an argument that needs no copy. `undef` has a NULL pointer. */
HOT uri_octets_str octets_of(pTHX_ SV *sv)
{
    uri_octets_str string = {NULL, 0};
    if (SvPOKp(sv)) {
        string.ptr = SvPVX_const(sv);
        string.len = SvCUR(sv);
    }
    else if (SvOK(sv)) {
        /* Stringifying the caller's own number would make it a string for JSON encoders. */
        SV *copy = sv_mortalcopy(sv);
        string.ptr = SvPV_nomg_const(copy, string.len);
    }
    return string;
}

/* A list of strings that starts on the C stack. */
typedef struct {
    uri_octets_str *items;
    size_t count, capacity, octets;
    uri_octets_str first[64];
} string_list;

HOT void start_list(string_list *list)
{
    list->items = list->first;
    list->count = list->octets = 0;
    list->capacity = C_ARRAY_LENGTH(list->first);
}

/* Memory that lasts until the caller's statement ends, so that a croak leaks none. */
static void *temporary(pTHX_ size_t count, size_t size)
{
    if (count > (MEM_SIZE_MAX >> 1) / size)
        croak_memory_wrap();
    return SvPVX(sv_2mortal(newSV(count * size + 1)));
}

HOT void append(pTHX_ string_list *list, uri_octets_str string)
{
    if (UNLIKELY(list->count == list->capacity)) {
        list->capacity *= 4;
        list->items = (uri_octets_str *)memcpy(temporary(aTHX_ list->capacity, sizeof string), list->items,
                                               list->count * sizeof string);
    }
    list->items[list->count++] = string;
    list->octets += string.len + 1;
}

/* One scalar, or the elements of the array without magic that it refers to. */
typedef struct {
    SV **items;
    SSize_t count;
} values;

HOT values values_of(SV **sv)
{
    values found = {sv, 1};
    if (*sv && refers_to_plain(*sv, SVt_PVAV) && !SvGMAGICAL(*sv) && !SvMAGICAL(SvRV(*sv))) {
        found.items = AvARRAY((AV *)SvRV(*sv));
        found.count = AvFILLp((AV *)SvRV(*sv)) + 1;
    }
    return found;
}

HOT SV *value_at(pTHX_ values list, SSize_t index)
{
    return list.items[index] ? list.items[index] : &PL_sv_undef;
}
