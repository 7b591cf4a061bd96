from .method import Method as Method
from .method import Sample as Sample
from .model import DataSource as DataSource
from .model import Model as Model
from .model import ModelCard as ModelCard
from .model import Task as Task
from .model import read_card as read_card
