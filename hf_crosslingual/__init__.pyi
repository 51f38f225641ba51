from .errors import HubError as HubError
from .errors import InputError as InputError
from .errors import MissingExtraError as MissingExtraError
from .tables import TableOptions as TableOptions

__version__: str
