from tests.support.small_models import encoder_folder, scratch_model_cache  # noqa: F401
