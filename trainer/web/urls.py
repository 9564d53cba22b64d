from django.urls import path

from trainer.web.health import health

app_name = "web"
urlpatterns = [path("health/", health, name="health")]
