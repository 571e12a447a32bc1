"""Every setting, read from the environment. With none set, Uthan runs on one laptop; docs/deployment.md lists them."""

import os
from pathlib import Path
from typing import Any

import dj_database_url

from fieldstudy import home

PACKAGE = Path(__file__).resolve().parent
UTHAN_HOME = home.create()
UTHAN_KEYS = UTHAN_HOME / "keys"
UTHAN_CACHE = UTHAN_HOME / "cache"  # Anything here can be rebuilt, so backups leave it out.
MEDIA_ROOT = UTHAN_HOME / "media"
UTHAN_DOMAIN = os.environ.get("UTHAN_DOMAIN", "")

SECRET_KEY = os.environ.get("UTHAN_SECRET_KEY") or home.secret_key(UTHAN_KEYS)
DEBUG = False
ROOT_URLCONF = "fieldstudy.urls"
WSGI_APPLICATION = "fieldstudy.wsgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "annotation",
    "fieldstudy.fieldwork",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.contrib.humanize",
    "django.forms",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "annotation.web.middleware.ContentPolicy",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "annotation.web.middleware.Gate",
    "fieldstudy.operations.bodies.KnownUploaders",
    "annotation.web.once.SentOnce",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "annotation.web.middleware.StorageTrouble",
]

FORM_RENDERER = "annotation.web.forms.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # Inside the package in a wheel, beside it in a clone.
        "DIRS": [PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "annotation.web.navigation.context",
            ],
        },
    }
]

DATABASES: dict[str, Any]
if database_url := os.environ.get("DATABASE_URL"):
    DATABASES = {"default": dj_database_url.parse(database_url, conn_max_age=600, conn_health_checks=True)}
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": UTHAN_HOME / "uthan.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # FULL: a receipt must outlive a power cut. secure_delete: a withdrawal must not linger in free pages.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON;"
                "PRAGMA journal_size_limit=67108864",
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
            },
        }
    }

UTHAN_BROKER_FILE = UTHAN_HOME / "broker.sqlite3"
REDIS_URL = os.environ.get("REDIS_URL", "")
CELERY_BROKER_URL = REDIS_URL or f"sqla+sqlite:///{UTHAN_BROKER_FILE}"
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = (
    {"socket_connect_timeout": 2, "socket_timeout": 5, "max_retries": 0} if REDIS_URL else {}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False  # The scheduler wakes a job whose message was lost.
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
UTHAN_JOB_STALLED_SECONDS = int(os.environ.get("UTHAN_JOB_STALLED_SECONDS", 60))

AUTH_USER_MODEL = "annotation.User"
CSRF_FAILURE_VIEW = "annotation.web.errors.stale_form"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "login"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]

# A laptop's address changes with each hotspot; a server has one name and sits behind a proxy that ends TLS.
ALLOWED_HOSTS = [UTHAN_DOMAIN.rsplit(":", 1)[0], "localhost", "127.0.0.1"] if UTHAN_DOMAIN else ["*"]
if UTHAN_DOMAIN:
    CSRF_TRUSTED_ORIGINS = [f"https://{UTHAN_DOMAIN}"]
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_REDIRECT_EXEMPT = [r"^health$", r"^ready$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # Browsers complain of it over plain HTTP.

UTHAN_MAX_UPLOAD_BYTES = int(os.environ.get("UTHAN_MAX_UPLOAD_MB", 2048)) * 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
DATA_UPLOAD_MAX_NUMBER_FILES = 2000
FILE_UPLOAD_PERMISSIONS = 0o600
STORAGES = {
    "default": {"BACKEND": "annotation.storage.Storage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}

LOCALE_PATHS = [PACKAGE.parent / "annotation" / "locale"]  # Where `makemessages` puts the strings of every app.
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("bn", "বাংলা")]
TIME_ZONE = os.environ.get("UTHAN_TIME_ZONE", "Asia/Dhaka")
USE_TZ = True

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # Serves files from where they are installed, with no collecting step.

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Uthan",
    "VERSION": "1",
    "DESCRIPTION": "Send a token from your account's page as the header Authorization: Bearer TOKEN. Lists come in "
    "pages of results: follow next until it is null. Long work replies 202 with a job: get the job until active is "
    "false. Every refusal is an object named error, with a code and a message.",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": [],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "fieldstudy.logs.JsonFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": os.environ.get("UTHAN_LOG_LEVEL", "WARNING")},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
