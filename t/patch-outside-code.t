# Code that is not URI.pm's may encode text itself. It gets octets only where text would meet octets.
use strict;
use warnings;
use lib 't/lib';

use Test::More;
use TestKit qw(run_perl);

my $strings = 'use Encode "encode_utf8"; utf8::upgrade( my $text = "\xE9" ); my $octets = "\xC3\xA9";';

my $scheme = <<'END';
BEGIN {
    push @INC, sub { $_[1] eq 'URI/zed.pm' ? \<<'CLASS' : () };
package URI::zed;
use parent 'URI::_server';
use URI::Escape 'uri_escape_utf8';
sub title { $_[0]->query( uri_escape_utf8( $_[1] ) ); $_[0] }
sub tags  { my $self = shift; $self->query( join ',', @_ ); $self }
sub path  { my $self = shift; $self->SUPER::path( map { Encode::encode_utf8($_) } @_ ); $self }
1
CLASS
}
use URI::Octets;
END

# A method of URI.pm that encodes its strings, from before the patch loads.
sub encoding {
    my ($name) = @_;
    return <<"END";
use URI::http;
sub encoded { map { ref eq 'ARRAY' ? [ encoded(\@\$_) ] : ref eq 'HASH' ? +{ encoded(%\$_) } : encode_utf8(\$_) } \@_ }
BEGIN { my \$old = \\&$name; *$name = sub { \$old->( shift, encoded(\@_) ) } }
use URI::Octets;
END
}

my $passing = <<'END';
use URI::http;
BEGIN { my $old = \&URI::_query::query_form; *URI::_query::query_form = sub { &$old } }
use URI::Octets;
END

sub after { my ($call) = @_; return "do { my \$uri = URI->new('http://a'); \$uri->$call; \$uri }" }

my @cases = (
    [ $scheme,                              'URI->new("zed:")->title($text)',           'zed:?%C3%A9' ],
    [ $scheme,                              'URI->new("zed:")->path($text)',            'zed:%C3%A9' ],
    [ $scheme,                              'URI->new("zed:")->tags( $text, $text )',   'zed:?%C3%A9,%C3%A9' ],
    [ $scheme,                              'URI->new("zed:")->tags( $text, $octets )', 'zed:?%C3%A9,%C3%A9' ],
    [ encoding('URI::new'),                 'URI->new("http://a/$text")',               'http://a/%C3%A9' ],
    [ encoding('URI::_generic::authority'), after('authority("$text\@$text")'),         'http://%C3%A9@xn--9ca' ],
);
for my $form ( '$text => VALUE', '[ $text => [VALUE] ]', '{ $text => [VALUE] }' ) {
    push @cases,
      map { [ $_->[0], after( "query_form($form)" =~ s/VALUE/$_->[1]/r ), 'http://a?%C3%A9=%C3%A9' ] }
      [ encoding('URI::_query::query_form'), '$text' ], [ $passing, '$octets' ];
}

for my $case (@cases) {
    my ( $setup, $expression, $expected ) = @{$case};
    is( run_perl( '-e', "$strings\n$setup print $expression, q{ } for 1 .. 3" ), "$expected " x 3, $expression );
}

done_testing;
