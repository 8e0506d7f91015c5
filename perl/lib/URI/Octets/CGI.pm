package URI::Octets::CGI;

use strict;
use warnings;

use URI::Octets::CGI::Current ();
use URI::Octets::Request      ();

our $VERSION = '0.001000';

# The options of a line that is for the whole process, and not for one script among many.
my $process_wide;

sub import {
    my ( undef, @options ) = @_;
    my $fixer = _fixer_for(@options);
    if ( $ENV{MOD_PERL} || $INC{'CGI/Compile.pm'} ) {
        require URI::Octets::CGI::Script;
        return if URI::Octets::CGI::Script::takes_line($fixer);
    }
    if ( $ENV{PERL5OPT} && _is_from_switch() ) {
        return if URI::Octets::CGI::Current::is_child() && !$process_wide;
        URI::Octets::CGI::Current::tell_children();
    }
    URI::Octets::XS::watch_for_servers() if !$process_wide;
    $process_wide = $fixer               if @options || !$process_wide;
    hook_into_servers();

    # FastCGI's standard input is the socket on which requests will come.
    return if !tied *STDIN && defined fileno STDIN && -S STDIN && !getpeername STDIN;
    my $error = URI::Octets::CGI::Current::fix_once($fixer)
      or return URI::Octets::CGI::Current::check_order();

    # The script cannot catch this, and without a header its visitor would get status 500.
    URI::Octets::CGI::Current::refuse( $error, \*STDOUT ) if $ENV{GATEWAY_INTERFACE};
    die $error;
}

# Perl gives -M the line number 0.
sub _is_from_switch {
    my $level = 0;
    $level++ while caller $level + 1;
    return !( caller $level )[2];
}

# The XS also calls this, when the module of a server has been compiled.
sub hook_into_servers {
    return if !grep { $INC{$_} } qw(FCGI.pm ModPerl/RegistryCooker.pm CGI/Emulate/PSGI.pm);
    require URI::Octets::CGI::Servers;
    return URI::Octets::CGI::Servers::hook($process_wide);
}

sub fix_request {
    my @options = @_;
    my $error   = URI::Octets::CGI::Current::fix_once( _fixer_for(@options) );
    die $error if $error;
    return URI::Octets::CGI::Current::check_order();
}

sub original_query { return original_env('QUERY_STRING') }
sub original_env   { my ($name) = @_; return URI::Octets::CGI::Current::original_variable($name) }
sub original_body  { return URI::Octets::CGI::Current::original_body() }

# A loop gives the same options at each request, so the last ones are kept.
my $last_fixer;

sub _fixer_for {
    my @options = @_;
    my $key = join "\0", map { ref eq 'ARRAY' ? ( '[', map( { $_ // '[undef]' } @{$_} ), ']' ) : $_ // '[undef]' } @options;
    return $last_fixer if $last_fixer && $last_fixer->{key} eq $key;
    $last_fixer = URI::Octets::Request->new(@options);
    $last_fixer->{key} = $key;
    return $last_fixer;
}

1;

__END__
