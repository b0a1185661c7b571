<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-mcap">
    <comment>MCAP recording</comment>
    <icon name="reprise"/>
    <glob pattern="*.mcap"/>
    <magic priority="50">
      <match type="string" offset="0" value="\x89MCAP0\r\n"/>
    </magic>
  </mime-type>
</mime-info>
