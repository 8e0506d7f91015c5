package URI::Octets::CGI::Current;

# Fixes the request that this process is serving, and remembers it. Private to the distribution.

use strict;
use warnings;

use URI::Octets::Request ();

our $VERSION = '0.001000';

my @TELLING = qw(QUERY_STRING REQUEST_URI PATH_INFO CONTENT_TYPE CONTENT_LENGTH HTTP_REFERER HTTP_COOKIE);

# The latest request: its environment, its options, its query, and what tells it from the next one.
my ( $env, $fixer, $query, $method_scalar, $values );

# Its URI::Octets::CGI::Fix. Most requests are clean, and have none. Of a clean form, only the
# octets may be kept.
my ( $fix, $clean_form );

# Under mod_perl, a request can start others. Each has a note, which keeps the above while it waits.
# These are that of the latest, and all of them, the newest first. The requests own them.
my ( $note, @notes );

# How many requests there have been, and the last one that `check_order` has seen.
my ( $count, $checked ) = ( 0, 0 );

# A Perl that the script starts inherits the request's variables, but its standard input is not the
# body. So it is told which request to leave alone. Under PERL5OPT, every Perl has to be told.
my $parents_request = $ENV{URI_OCTETS_FIXED};
my $always_tells;

sub always_tell_children { $always_tells = 1; return }
sub is_child             { return $parents_request }

# Fixes a request that has just come. It never dies for a bad request, but returns the error.
# The body is on STDIN, or on the first handle of the FCGI request that is given.
sub fix_new {
    ( $fixer, $env, my $fastcgi ) = @_;
    ( $query, $fix, $clean_form ) = $env->{QUERY_STRING};
    $count++;
    $method_scalar = exists $env->{REQUEST_METHOD} ? \$env->{REQUEST_METHOD} : 0;
    if ( my $started = $fixer->start($env) ) {
        _fix( $started, $fastcgi ? $fastcgi->GetHandles : \*STDIN );
    }
    $values = $fastcgi || $ENV{MOD_PERL} ? undef : _values();
    $ENV{URI_OCTETS_FIXED} = _fingerprint()                                    ## no critic (RequireLocalizedPunctuationVars)
      if ( $env->{CONTENT_LENGTH} || $env->{HTTP_TRANSFER_ENCODING} || $always_tells && $method_scalar )
      && !$ENV{MOD_PERL};
    return $fix && $fix->error;
}

sub _fingerprint { return ( $ENV{CONTENT_LENGTH} // q{} ) . '?' . ( $ENV{QUERY_STRING} // q{} ) }

sub _fix {
    my ( $started, $input ) = @_;
    local $@ = q{};

    # Most forms are clean. Where one is easy to hand back, that is all there is to do.
    if ( ref $started eq 'URI::Octets::Reading' && !$ENV{MOD_PERL} && ( tied *{$input} || _can_rewind($input) ) ) {
        $started = eval { URI::Octets::Request::read_body( $started, $input, 1 ) };
        if ( defined $started && !ref $started ) {
            $clean_form = $started;
            return seek $input, 0, 0 if !tied *{$input};
            require URI::Octets::CGI::TiedBody;
            return tie *{$input}, 'URI::Octets::CGI::TiedBody', $clean_form;
        }
    }
    my $error = $@;
    require URI::Octets::CGI::Fix;
    $fix = URI::Octets::CGI::Fix->new( $fixer, $env, $input );
    return $started ? $fix->make($started) : $fix->fail($error);
}

sub _can_rewind {
    my ($input) = @_;
    my $layer = ( PerlIO::get_layers($input) )[-1] // q{};
    return ( $layer eq 'scalar' || $layer eq 'perlio' && -f $input ) && tell($input) == 0;
}

# As fix_new, for %ENV, unless that has been fixed. Other options start again from the original.
sub fix_once {
    my ($new_fixer) = @_;
    return if $parents_request && !$env && $parents_request eq _fingerprint();
    my $request = $ENV{MOD_PERL} && _mod_perl_request();
    my $is_same = $request ? _turn_to($request) : _has_same_variables();
    if ($is_same) {
        $new_fixer = $fixer if !length $new_fixer->{key};
        if ( _has_same_input() ) {
            my $error = $fix && $fix->error;
            return $error if $error || $new_fixer->{key} eq $fixer->{key};
            _undo();
        }
    }
    return fix_new( $new_fixer, !$request ? \%ENV : $is_same ? $env : URI::Octets::CGI::ModPerlEnv::of($request) );
}

sub _mod_perl_request {
    require Scalar::Util;
    require URI::Octets::CGI::ModPerl;
    _return_to_script();
    return scalar URI::Octets::CGI::ModPerl::current_request();
}

# Makes mod_perl's request the latest. Returns whether it has been here before.
sub _turn_to {
    my ($request) = @_;
    my $known = $request->pnotes(__PACKAGE__);
    if ( !$known && !$request->main && !$request->prev ) {
        delete $_->{state} for grep { defined } splice @notes;
        undef $note;
    }
    _resume( $known // $request->pnotes( __PACKAGE__, { global_env => 0 + \%ENV } ) );
    return 1 if $known;
    Scalar::Util::weaken($_) for @notes = ( $note, grep { defined } @notes );
    return;
}

sub _resume {
    my ($wanted) = @_;
    return if $note && $note == $wanted;
    $note->{state} = [ $env, $fixer, $query, $method_scalar, $fix ] if $note;
    ( $env, $fixer, $query, $method_scalar, $fix ) = @{ delete $wanted->{state} // [] };
    Scalar::Util::weaken( $note = $wanted );
    return;
}

# After a subrequest or a redirect, mod_perl gives the script its %ENV back, but not its global request.
sub _return_to_script {
    my ($own) = grep { $_ && $_->{global_env} == \%ENV } $note, @notes;
    return $own && _resume($own);
}

sub _undo {
    return $fix->undo if $fix;
    return defined $clean_form && seek STDIN, 0, 0;
}

# Says in the log if the fix has come too late for CGI.pm, which parses a request only once.
# What it has parsed may be an earlier request, unless the server resets it.
sub check_order {
    my ($is_reset_by_server) = @_;
    return if !$fix || $checked == $count || !$fix->has_changes;
    $checked = $count;
    warn_of('CGI.pm had read the request before it was fixed')
      if ref $CGI::Q eq 'CGI::Fast' || @CGI::QUERY_PARAM && ( $is_reset_by_server || $count == 1 );
    return;
}

sub _values {
    no warnings 'uninitialized';    ## no critic (ProhibitNoWarnings)
    return join "\0", @{$env}{@TELLING};
}

# FCGI.pm makes new scalars for each request. Another loop may only change their values.
sub _has_same_variables {
    return
         $env
      && $env == \%ENV
      && $method_scalar == ( exists $ENV{REQUEST_METHOD} ? \$ENV{REQUEST_METHOD} : 0 )
      && ( !defined $values || $values eq _values() );
}

# A clean form that is still unread may be a new one, and can safely be read again.
sub _has_same_input {
    return $fix->has_same_input if $fix;
    return 1                    if !defined $clean_form;
    return tied(*STDIN) ? ref tied(*STDIN) eq 'URI::Octets::CGI::TiedBody' : tell(STDIN) > 0;
}

sub original_variable {
    my ($name) = @_;
    _return_to_script();
    return $query if $env && $name eq 'QUERY_STRING';
    return $fix ? $fix->original_variable($name) : ( $env // \%ENV )->{$name};
}

sub original_body {
    _return_to_script();
    return $fix ? $fix->original_body : $clean_form;
}

sub warn_of {
    my ($problem) = @_;
    warn URI::Octets::Request::log_line( $problem, $env // \%ENV );
    return;
}

# Answers a request that has failed, in place of the script. Any other error is the program's.
sub refuse {
    my ( $error,  $output ) = @_;
    my ( $status, $reason ) = URI::Octets::Request::status_for($error) or die $error;
    my $text = ( $status < 500 ? $error->message : $reason ) . "\n";
    return $fix->gateway->answer( $status, $reason, $text, $output );
}

1;
