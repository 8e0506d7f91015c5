package Echo;

# The body of a CGI script that prints what it has read, a line for each thing. It knows nothing of
# URI::Octets. Each reader gives the parameter q, and the name and the content of the file f.

use strict;
use warnings;

use Digest::MD5 qw(md5_hex);

sub _content_of {
    my ($handle) = @_;
    local $/ = undef;
    return $handle && scalar readline $handle;
}

sub _read_with {
    my ($cgi) = @_;
    my $name = $cgi->param('f');
    return $cgi->cgi_error if $cgi->cgi_error;
    my $file = $name && $cgi->upload( $cgi->isa('CGI') ? 'f' : $name );
    return scalar $cgi->param('q'), $name && "$name", _content_of($file);
}

# As scripts did before there were libraries.
sub _read_by_hand {
    my $data = $ENV{QUERY_STRING} || $ENV{REDIRECT_QUERY_STRING} // q{};
    if ( $ENV{REQUEST_METHOD} eq 'POST' ) {
        read( STDIN, $data, $ENV{CONTENT_LENGTH} // 0 ) == ( $ENV{CONTENT_LENGTH} // 0 ) or return 'The body is short';
    }
    if ( my ($boundary) = ( $ENV{CONTENT_TYPE} // q{} ) =~ /boundary=(.+)/ ) {
        my $content = qr/\r\n\r\n(.*?)\r\n--\Q$boundary\E/s;
        return ( $data =~ /name="q"$content/ )[0], $data =~ /filename="([^"]*)".*?$content/s;
    }
    my ($value) = $data =~ /(?:\A|&)q=([^&]*)/ or return;
    return $value =~ tr/+/ /r =~ s/%([[:xdigit:]]{2})/chr hex $1/ger;
}

my %READERS = (
    'CGI.pm'      => sub { require CGI; CGI::initialize_globals(); _read_with( CGI->new ) },
    'CGI::Simple' => sub {
        require CGI::Simple;
        local ( $CGI::Simple::DISABLE_UPLOADS, $CGI::Simple::POST_MAX ) = ( 0, -1 );
        _read_with( CGI::Simple->new );
    },
    'by hand' => \&_read_by_hand,
);

# `$reader` is a name, or an object that has read the request.
sub answer {
    my ($reader) = @_;
    my @seen = ref $reader ? _read_with($reader) : $READERS{$reader}->();
    print "Content-Type: text/plain\r\n\r\n", lines( \%ENV, @seen );
    return;
}

sub lines {
    my ( $env, $word, $file_name, $content ) = @_;
    my %seen = (
        worker    => $$,
        q         => $word,
        file      => $file_name && "$file_name " . md5_hex( $content // q{} ),
        path      => $env->{PATH_INFO},
        uri       => $env->{REQUEST_URI},
        referer   => $env->{HTTP_REFERER},
        cookie    => $env->{HTTP_COOKIE},
        arguments => $env->{GATEWAY_INTERFACE} && "@ARGV",
    );
    return map { "$_: $seen{$_}\n" } grep { length $seen{$_} } sort keys %seen;
}

1;
