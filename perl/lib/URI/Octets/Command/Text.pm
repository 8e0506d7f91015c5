package URI::Octets::Command::Text;

# Makes text from the input safe to print. Everything here takes and gives UTF-8 octets.

use strict;
use warnings;

use Exporter qw(import);

our $VERSION   = '0.001000';
our @EXPORT_OK = qw(json visible without_controls);

# Besides ASCII's: the C1 controls, the line separators, and what reorders text.
my $HIGH_CONTROL = qr/ \xC2[\x80-\x9F] | \xD8\x9C | \xE2\x80[\x8E\x8F\xA8-\xAE] | \xE2\x81[\xA6-\xA9] /x;

my $TAIL      = qr/[\x80-\xBF]/;
my $THREE     = qr/ \xE0[\xA0-\xBF] | \xED[\x80-\x9F] | [\xE1-\xEC\xEE\xEF]$TAIL /x;
my $FOUR      = qr/ \xF0[\x90-\xBF] | \xF4[\x80-\x8F] | [\xF1-\xF3]$TAIL /x;
my $CHARACTER = qr/ (?: [\xC2-\xDF] | $THREE | $FOUR $TAIL ) $TAIL /x;

# Percent-encodes the controls other than a tab, and the octets that are not UTF-8.
sub without_controls {
    my ($text) = @_;

    # These are the first octets of every control, and of what Perl decodes although it is not UTF-8.
    return $text if $text !~ /[\0-\x08\n-\x1F\x7F\xC2\xD8\xE2\xED\xF4-\xFF]/ && utf8::decode( my $copy = $text );
    return $text =~
      s{ (?=[^\t -~]) (?: ($HIGH_CONTROL) | $CHARACTER (*SKIP)(*FAIL) | (.) ) }{ uc( unpack 'H*', $+ ) =~ s/(..)/%$1/gr }gersx;
}

# The same, for text that must also stay one field of one line.
sub visible {
    my ($text) = @_;
    return without_controls($text) =~ s/\t/%09/gr;
}

# A JSON object from names and values. A value is a string, undef, or an array of values.
sub json {
    my @pairs = @_;
    my @members;
    while ( my ( $name, $value ) = splice @pairs, 0, 2 ) {
        push @members, qq{"$name":} . _json_value($value);
    }
    return '{' . join( q{,}, @members ) . '}';
}

sub _json_value {
    my ($value) = @_;
    return 'null'                                                      if !defined $value;
    return '[' . join( q{,}, map { _json_value($_) } @{$value} ) . ']' if ref $value;
    $value =~ s/(["\\])/\\$1/g;
    $value =~
      s{ ( [\0-\x1F\x7F] | $HIGH_CONTROL ) }{ utf8::decode( my $control = $1 ); sprintf '\\u%04x', ord $control }gex;
    return q{"} . without_controls($value) . q{"};
}

1;
