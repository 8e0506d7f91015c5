package URI::Octets::CGI::Handle;

# The gateway for a body that is on a handle: CGI, FastCGI and CGI::Compile. Private to the distribution.

use strict;
use warnings;

use URI::Octets::Request ();

our $VERSION = '0.001000';

sub new {
    my ( $class, $handle ) = @_;
    return bless { handle => $handle }, $class;
}

sub true_variables   { return }
sub follow_variables { return }

sub read_body {
    my ( $self, $reading ) = @_;
    my $handle = $self->{handle};
    if ( !tied *{$handle} ) {
        return $reading->finish if !defined fileno $handle;

        # The script may have asked for these, as `use open ':std'` does. It gets them back.
        $self->{layers} = join q{}, map { ":$_" } grep { /\A(?:encoding|utf8|crlf)/ } PerlIO::get_layers($handle);
        binmode $handle;
    }
    return URI::Octets::Request::read_body( $reading, $handle );
}

# Makes the handle give the body. Returns an array that lasts as long as the handle does that.
sub replace_body {
    my ( $self, $outcome, $is_original ) = @_;
    my $handle = $self->{handle};

    # FCGI.pm's tie hides descriptor 0, which is its listening socket. It unties when the request ends.
    if ( tied *{$handle} ) {
        require URI::Octets::CGI::TiedBody;
        my $tie = tie *{$handle}, 'URI::Octets::CGI::TiedBody',
          URI::Octets::Request::open_body( $outcome, $is_original );
        $self->{identity} = 0 + $tie;
        return $tie->kept;
    }

    # A file also serves sysread and child processes. But a full disk need not cost a small form.
    my $body = eval { URI::Octets::Request::open_body( $outcome, $is_original, 1 ) }
      // URI::Octets::Request::open_body( $outcome, $is_original );
    my $kept = [];
    if ( ( fileno($handle) // -1 ) == 0 && fileno $body >= 0 ) {
        close $handle;
        open $handle, '<&', $body    ## no critic (RequireBriefOpen)
          or URI::Octets::Request::fail( unwritable => "Cannot replace the standard input: $!" );
        $self->{kept} = $kept;
    }
    else {
        # The old handle may be the server's socket, so it stays open. The server has localised the glob.
        ${ *{$body} }{kept} = $kept;
        *{$handle} = $body;
    }
    binmode $handle;
    binmode $handle, $self->{layers} if $self->{layers};
    $self->{identity} = $self->_identity;
    return $kept;
}

sub has_replaced_body {
    my ($self) = @_;
    return $self->{identity} eq $self->_identity;
}

sub _identity {
    my ($self) = @_;
    my $handle = $self->{handle};
    return 0 + tied *{$handle} if tied *{$handle};
    return ( fileno($handle) // -1 ) < 0 ? 0 + ( *{$handle}{IO} // 0 ) : join q{ }, ( stat $handle )[ 0, 1 ];
}

sub answer {
    my ( undef, $status, $reason, $text, $output ) = @_;
    local ( $,, $\ ) = ( undef, undef );
    print {$output} "Status: $status $reason\r\nContent-Type: text/plain\r\n\r\n$text";
    return;
}

1;
