# Both sides of the lookalike check.
use strict;
use warnings;
use utf8;
use lib 't/lib';

use Test::More;
use TestKit qw(U shared_file lines_of);

use URI::Octets::Host  qw(host_for_display host_of host_to_unicode hosts_look_alike registrable_domain);
use URI::Octets::Query qw(decode_query);

my @rules = map { s/\A(?:[*][.]|!)//r }
  grep { m{\A[^/]} && /[^\0-\x7F]/ } lines_of( '/usr/share/publicsuffix/public_suffix_list.dat', ':encoding(UTF-8)' );
my @hidden = grep { host_for_display($_) ne host_to_unicode($_) } @rules;
ok( @rules > 400 && !@hidden, sprintf '%d of %d IDN rules are shown as Unicode', @rules - @hidden, scalar @rules )
  or diag "@hidden";

# The suffix list vouches for its own rules, so ordinary words under .com are the harder test.
my %words;
for my $row ( lines_of( shared_file('corpus/decode.tsv') ) ) {
    my ( $language, undef, undef, $query ) = split /\t/, $row;
    $words{ lc $_ } = $language for grep { /[^\0-\x7F]/ } map { /[\pL\pM]+/g } decode_query($query);
}
my @unshown = sort grep { host_for_display("$_.com") ne host_to_unicode("$_.com") } keys %words;
my @turkish = grep      { /ı|i\x{307}/ } @unshown;
cmp_ok(
    @unshown - @turkish,
    '<',
    keys(%words) / 500,
    sprintf '%d of %d words are not shown, %d of them Turkish',
    scalar @unshown,
    scalar keys %words,
    scalar @turkish
);

# Letters that pass for Latin ones. They were chosen by a model, and not from UTS #39's table.
my %TWINS = (
    Cyrillic => {qw(a а c с d ԁ e е h һ i і j ј l ӏ o о p р q ԛ s ѕ w ԝ x х y у)},
    Greek    => {qw(a α i ι k κ o ο p ρ u υ v ν x χ y γ)},
    Armenian => {qw(g ց h հ n ո o օ q զ u ս)},
    Latin    => {qw(a ɑ g ɡ i ı y ʏ)},
);

my %domains = map { $_ => 1 } map { registrable_domain($_) // () } lines_of( shared_file('corpus/urls.txt') );
my %spoofs;
for my $domain ( sort keys %domains ) {
    my ( $label, $suffix ) = split /[.]/, $domain, 2;
    next if $label =~ /\Axn--/;
    for my $script ( sort keys %TWINS ) {
        my $twins  = $TWINS{$script};
        my $letter = '[' . join( q{}, keys %{$twins} ) . ']';
        next if $label !~ $letter;
        my $whole = $label =~ s/($letter)/$twins->{$1}/gr;
        push @{ $spoofs{'one letter'} },   [ $domain, ( $label =~ s/($letter)/$twins->{$1}/r ) . ".$suffix" ];
        push @{ $spoofs{'whole script'} }, [ $domain, "$whole.$suffix" ] if $whole !~ /[a-z]/;
    }
    push @{ $spoofs{ASCII} }, [ $domain, "$_.$suffix" ]
      for grep { $_ ne $label } $label =~ s/m/rn/r, $label =~ tr/ol/01/r;
}

my %LEAST_RATE = ( 'one letter' => 0.999, 'whole script' => 0.95, ASCII => 1 );
for my $kind ( sort keys %spoofs ) {
    my @spoofs = @{ $spoofs{$kind} };
    my @shown  = grep { host_for_display( U( $_->[1] ) ) eq $_->[1] } @spoofs;
    my @missed = grep { !hosts_look_alike( $_->[0], U( $_->[1] ) ) } @shown;
    my $name   = sprintf '%s: of %d, display catches %d, and either check %d', $kind, scalar @spoofs, @spoofs - @shown,
      @spoofs - @missed;
    cmp_ok( 1 - @missed / @spoofs, '>=', $LEAST_RATE{$kind}, $name );
    note "missed: $_->[1]" for @missed;
}

done_testing;
