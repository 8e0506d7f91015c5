package Shop;

# A Catalyst application with one page of links, for benches/programs.pl.

use strict;
use warnings;

package Shop::Controller::Root {    ## no critic (ProhibitMultiplePackages)
    use parent 'Catalyst::Controller';
    __PACKAGE__->config( namespace => q{} );

    sub search : Local {
        my ( undef, $c ) = @_;
        my @links = map { $c->uri_for( '/item', $_, { from => 'search' } ) } 1 .. 10;
        return $c->response->body( join q{ }, $c->request->uri_with( { page => 2 } ), @links );
    }
}

use Catalyst;

__PACKAGE__->config( inject_components => { 'Controller::Root' => { from_component => 'Shop::Controller::Root' } } );
__PACKAGE__->setup;

1;
