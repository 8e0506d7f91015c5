# shellcheck shell=bash
# What tools/train and tools/evaluate share: the Debian packages that hold their text, and the program.

# shellcheck source=tools/setup.sh
. "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"
cd "$root" || exit

# The tables are derived from these, whose licences allow that. NOTICE has their terms.
training_packages=(unicode-cldr-core mecab-ipadic python3-jieba
    tesseract-ocr-{afr,ara,aze,bel,bre,bul,cat,ces,chi-tra,cym,dan,deu,ell,eng,epo,est,eus,fao,fas}
    tesseract-ocr-{fin,fra,gla,gle,glg,heb,hrv,hun,isl,ita,kaz,kmr,kor,lav,lit,mkd,mlt,mon,nld,nor}
    tesseract-ocr-{pol,por,ron,rus,slk,slv,spa,sqi,srp,swe,tha,tur,ukr,urd,vie,yid})

# model COMMAND [ARGUMENT...]: runs the program on the packages, after unpacking those in $more_packages too.
model() {
    local packages
    # shellcheck disable=SC2086 # It is a list of words.
    packages=$(debian_unpacked "${training_packages[@]}" ${more_packages:-})
    cargo run --quiet --locked --release --manifest-path tools/model/Cargo.toml --target-dir target/model -- \
        "$1" "$packages" "${@:2}"
}
