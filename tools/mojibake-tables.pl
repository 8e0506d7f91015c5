#!/usr/bin/perl
# Writes src/mojibake/tables.rs: how rare each letter is, and what stands beside the Latin ones.
#
#   perl tools/mojibake-tables.pl CLDR_COMMON_DIR REPAIR_TSV > src/mojibake/tables.rs
#
# Every word of REPAIR_TSV's right values is left out, so that the corpus stays a fair test.
use 5.022;
use warnings;
use Carp               qw(croak);
use Encode             qw(decode encode);
use List::Util         qw(max min sum0);
use POSIX              qw(log2 lround);
use Unicode::Normalize qw(NFD);

my $WORD        = qr/[\p{L}\p{M}]+/x;
my @NEIGHBOURS  = ( 'a' .. 'z', 'edge', 'other' );
my $FIRST_BLOCK = 0x800;
my $BLOCK_SIZE  = 32;
my $FIRST_LATIN = 0xC0;
my $LAST_LATIN  = 0x21F;

my $RAREST            = 24;        # bits, for a letter that no language uses
my $STRONGEST_PAIRING = 7;         # bits
my $FEWEST_TO_PAIR    = 200;       # occurrences
my $SMOOTHING         = 30;        # occurrences
my $DECOMPOSED_SHARE  = 1 / 32;    # CLDR is all NFC, but file names often are not

sub read_text {
    my ($path) = @_;
    open my $file, '<:encoding(UTF-8)', $path or croak "$path: $!";
    my $text = do { local $/ = undef; <$file> };
    close $file or croak "$path: $!";
    return $text;
}

# Perl lowers the Turkish dotted capital to two characters. It is counted as a letter of its own.
sub lower {
    my ($text) = @_;
    return lc($text) =~ s/i\x{307}/\x{130}/grx;
}

sub corpus_words {
    my ($path)  = @_;
    my $escaped = join q{ }, map { ( split /\t/x )[2] } split /\n/x, read_text($path);
    my $text    = decode( 'UTF-8', $escaped =~ s/%([[:xdigit:]]{2})/chr hex $1/gerx );
    return map { $_ => 1 } lower($text) =~ /$WORD/gx;
}

# The distinct words of each language's emoji keywords and display names.
sub cldr_words {
    my ($directory) = @_;
    my @words;
    for my $path ( grep {m{/[a-z]+(?:_Hant)?[.]xml\z}x} glob "$directory/{annotations,main}/*.xml" ) {
        my @elements = read_text($path) =~ m{<(?:annotation|language|territory|displayName)\b[^>]*>([^<]+)</}gx;
        my %distinct = map { $_ => 1 } lower("@elements") =~ /$WORD/gx;
        push @words, sort keys %distinct;
    }
    return @words;
}

sub neighbour {
    my ($letter) = @_;
    return $letter eq q{ } ? 'edge' : $letter =~ /[a-z]/x ? $letter : 'other';
}

my ( %count, %before, %after, %latin_neighbours );

sub count_word {
    my ($word) = @_;
    my @letters = split //, " $word ";
    $count{$_}++ for @letters;
    return if $word =~ /[^\p{Latin}\p{M}]/x;

    $count{$_} += $DECOMPOSED_SHARE for NFD($word) =~ /\p{M}/gx;
    for my $at ( 1 .. $#letters ) {
        my ( $earlier, $later ) = @letters[ $at - 1, $at ];
        $before{$later}{ neighbour($earlier) }++;
        $after{$earlier}{ neighbour($later) }++;
        $latin_neighbours{ neighbour($later) }++;
    }
    return;
}

sub occurrences {
    my ($code) = @_;
    return $count{ lower( chr $code ) } // 0;
}

sub rarity {
    my ($occurrences) = @_;
    state $total = sum0 map { $count{$_} } sort keys %count;
    return $occurrences ? min( $RAREST, lround log2( $total / $occurrences ) ) : $RAREST;
}

sub block_rarity {
    my ($block) = @_;
    my $first = $FIRST_BLOCK + $block * $BLOCK_SIZE;
    my @seen  = grep {$_} map { occurrences($_) } $first .. $first + $BLOCK_SIZE - 1;
    return rarity( @seen ? sum0(@seen) / @seen : 0 );
}

# How many bits less likely each neighbour is beside this letter than beside any.
sub pairings {
    my ($beside) = @_;
    state $total = sum0 values %latin_neighbours;
    my $seen = sum0 values %{$beside};
    my @bits;
    for my $neighbour (@NEIGHBOURS) {
        my $anywhere = $latin_neighbours{$neighbour} / $total;
        my $here     = ( ( $beside->{$neighbour} // 0 ) + $SMOOTHING * $anywhere ) / ( $seen + $SMOOTHING );
        push @bits, max( -$STRONGEST_PAIRING, min( $STRONGEST_PAIRING, lround log2( $anywhere / $here ) ) );
    }
    return '[' . join( q{,}, @bits ) . ']';
}

sub table {
    my ( $comment, $name, $type, $per_line, @items ) = @_;
    my $text = sprintf "\n/// %s\n#[rustfmt::skip]\npub static %s: [%s; %d] = [\n", $comment, $name, $type, scalar @items;
    $text .= q{    } . join( q{,}, splice @items, 0, $per_line ) . ",\n" while @items;
    return "$text];\n";
}

@ARGV == 2 or die "usage: $0 CLDR_COMMON_DIR REPAIR_TSV\n";
my ( $cldr, $corpus ) = @ARGV;
my %left_out = corpus_words($corpus);
count_word($_) for grep { !$left_out{$_} } cldr_words($cldr);

my @latin  = map  { lower(chr) } $FIRST_LATIN .. $LAST_LATIN;
my %latin  = map  { $_ => 1 } @latin;
my @paired = grep { /\P{ASCII}/x && ( $count{$_} // 0 ) >= $FEWEST_TO_PAIR } sort keys %latin;
my %row    = map  { $paired[$_] => $_ + 1 } 0 .. $#paired;
my $pairs  = sprintf '[i8; %d]', scalar @NEIGHBOURS;

print encode( 'UTF-8', <<"HEADER" ),
//! Letter statistics, in bits. Written by `tools/mojibake-tables.pl`; do not edit.
//!
//! Derived from Unicode CLDR, \x{A9} Unicode, Inc., under the Unicode licence.

/// How many characters share an entry of [`BLOCK_RARITY`].
pub const BLOCK_SIZE: usize = $BLOCK_SIZE;
/// The first character of [`PAIRING_ROW`].
pub const FIRST_LATIN: usize = $FIRST_LATIN;
/// The rarity of a letter that no language uses.
pub const RAREST: u8 = $RAREST;
HEADER
    table( 'The rarity of each letter below U+0800.', 'RARITY', 'u8', 32, map { rarity( occurrences($_) ) } 0 .. $FIRST_BLOCK - 1 ),
    table( 'The rarity of a typical letter in each block from U+0800 to U+D7FF.',
    'BLOCK_RARITY', 'u8', 32, map { block_rarity($_) } 0 .. ( 0xD800 - $FIRST_BLOCK ) / $BLOCK_SIZE - 1 ),
    table( q{Each Latin letter's row in [`BEFORE`] and [`AFTER`]. Row 0 is neutral.},
    'PAIRING_ROW', 'u8', 32, map { $row{$_} // 0 } @latin ),
    table( 'What it costs that `a` to `z`, the edge of the word or another letter stands before a letter.',
    'BEFORE', $pairs, 1, map { pairings($_) } {}, @before{@paired} ),
    table( 'The same for what stands after it.', 'AFTER', $pairs, 1, map { pairings($_) } {}, @after{@paired} )
    or croak "standard output: $!";
