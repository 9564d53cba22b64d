from django.apps import AppConfig


class HostingConfig(AppConfig):
    name = "trainer.hosting"
    # Stored databases know its table and its migrations by this label.
    label = "web"
