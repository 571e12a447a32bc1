import click

from annotation.api.tokens import make_token
from annotation.models.accounts import User
from mtbias.console import emit, json_option
from mtbias.errors import UserError

commands = click.Group()


@commands.command()
@click.argument("username", default="admin")
@click.option(
    "--name", default="command line", show_default=True, help="How it is listed on the user's page of tokens."
)
@json_option
def token(username: str, name: str, as_json: bool) -> None:
    """Make a token for the API, with this user's roles."""
    user = User.objects.filter(username=User.normalize_username(username), is_active=True).first()
    if user is None:
        raise UserError(f'There is no user named "{username}". `uthan admin` makes an admin.')
    secret = make_token(user=user, name=name, by=None)
    emit({"token": secret}, as_json=as_json, text=secret)
